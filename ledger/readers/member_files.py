from ledger.readers.files import contents
from ledger.readers.limits import LARGEST_FILE
from ledger.readers.member_rows import read_member_tables


def read_member_file(path, source):
    return read_member_tables(contents(path, LARGEST_FILE), source)
