"""What the queries need to know about the connection that they are given."""

from sqlalchemy import Connection as Connection

WRITING = "elobook_writing"  # An execution option, set on each transaction.


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def is_writing(connection: Connection) -> bool:
    """Whether this transaction holds the writer's lock."""
    return bool(connection.get_execution_options().get(WRITING))
