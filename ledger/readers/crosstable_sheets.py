def read_crosstables(sheet, chosen):
    return None
