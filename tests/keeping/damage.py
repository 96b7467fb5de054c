"""What a failing disk or a careless hand can do to a ledger."""

from pathlib import Path

from sqlalchemy import make_url

WAYS = ["flipped", "truncated", "emptied", "deleted"]


def stored_packs(desk):
    return {(kind, month): bytes(data) for kind, month, data in desk.sql("SELECT kind, list, data FROM packs")}


def damage_pack(desk, kind, month, data, way):
    where = f"WHERE kind = '{kind}' AND list = {month}"
    if way == "deleted":
        desk.sql(f"DELETE FROM packs {where}")
        return
    damaged = {
        "flipped": bytes(byte ^ 0x40 if place in (3, 14) else byte for place, byte in enumerate(data)),
        "truncated": data[: len(data) // 2 + 1],
        "emptied": b"",
    }[way]
    value = f"decode('{damaged.hex()}', 'hex')" if "://" in desk.db else f"x'{damaged.hex()}'"
    desk.sql(f"UPDATE packs SET data = {value} {where}")


def damage_packs(desk, way, kinds=("changes", "pools", "checkpoint")):
    """Every pack of these kinds. Returns all the packs as they were."""
    packs = stored_packs(desk)
    for (kind, month), data in packs.items():
        if kind in kinds:
            damage_pack(desk, kind, month, data, way)
    assert stored_packs(desk) != packs
    return packs


def read_only(desk):
    """The same ledger, for someone who may not write to it."""
    if "://" in desk.db:
        url = make_url(desk.db).update_query_dict({"options": "-cdefault_transaction_read_only=on"})
        return desk.at(url.render_as_string(hide_password=False))
    data = Path(desk.db).read_bytes()
    Path(desk.db).write_bytes(data[:18] + b"\3" + data[19:])  # SQLite's own flag for read-only, which binds root too.
    return desk
