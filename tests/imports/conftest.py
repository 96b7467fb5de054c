from tests.prepared import prepared_file

MEMBERS = """
    id,name,fide_id,birth_year,rating
    A,"Alder, Ann",9900012,1990,1800
    B,"Birch, Bo",9900021,1961,1800
    C,"Cedar, Cy",,1985,1700
    D,"Dogwood, Di",,1970,1600
"""


@prepared_file
def four(bare):
    """As `club`, on SQLite alone, for what is decided before anything is stored."""
    bare("init")
    bare.players(MEMBERS)
