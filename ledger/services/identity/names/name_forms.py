"""Other forms of a name that no rule of spelling would find."""

from itertools import islice, product

_MOST_SPELLINGS = 24

# In each group, any kanji may stand for any other.
KANJI_GROUPS = (
    "高髙 崎﨑嵜 斉斎齊齋 辺邊邉 沢澤 浜濱 島嶋嶌 桜櫻 広廣 国國 徳德 吉𠮷 柳栁 富冨 滝瀧 竜龍 関關 黒黑 浅淺 亀龜 "
    "蔵藏 真眞 恵惠 栄榮 峰峯 館舘 薮藪 槙槇 桧檜 曽曾 与與 万萬 横橫 条條 塩鹽 児兒 稲稻 豊豐 宝寶 寿壽 内內 瀬瀨"
)

# For each kanji, the other ways of writing it.
KANJI_VARIANTS = {kanji: group.replace(kanji, "") for group in KANJI_GROUPS.split() for kanji in group}


def kanji_spellings(name: str) -> list[str]:
    """The name itself, and then with other ways of writing its kanji: 高橋 and 髙橋."""
    choices = [letter + KANJI_VARIANTS.get(letter, "") for letter in name]
    return ["".join(letters) for letters in islice(product(*choices), _MOST_SPELLINGS)]


# In each group, any name may stand for any other.
_NAMES = """
    alexander aleksandr alexandra sasha sandy sandra; andrew drew; anthony antony tony; antonio toni tono;
    charles charlie chuck; dmitri dmitry dima; dolores lola; edward ted ned eddie; eleanor ellie nell nora;
    elizabeth liz lizzie beth betty lisa; enrique quique kike; francis frank; francisco paco pancho curro;
    giuseppe beppe; guillermo memo; henry harry hank hal; harold harry hal; ignacio nacho; ivan vanya; jacob jake;
    james jim jimmy jamie; johannes johann hans; john jack; jose pepe; joseph joe joey;
    katherine catherine kathryn kate katie kathy cathy kitty; lawrence laurence larry; manuel manolo;
    margaret maggie meg peggy; michael mike mick; mikhail misha; nicholas nicolas nick; nikolai kolya;
    patricia trish; rebecca becky; richard rick dick; robert bob bobby; stephen steven steve; susan sue suzy;
    theodore ted teddy; thomas tom tommy; vladimir volodya vova; william bill billy liam
"""


def _pet_names() -> dict[str, set[str]]:
    others: dict[str, set[str]] = {}
    for group in _NAMES.split(";"):
        for name in group.split():
            others.setdefault(name, set()).update(group.split())
    return others


PET_NAMES = _pet_names()
