"""What a client may cost the referee. docs/scoreboard.md states each of these."""

BODY_BYTES = 8192
HEAD_BYTES = 16384
CONNECTIONS = 256
CONNECTIONS_PER_ADDRESS = 128
STREAMS = 100
REQUEST_SECONDS = 10.0  # to send a whole request
STALL_SECONDS = 20.0  # that a client may leave an answer unread
UPDATES_PER_SECOND = 10
PAIRED_PHONES = 32
UNANSWERED_ASKS = 3  # to pair, from one address, within ASK_MINUTES
ASK_MINUTES = 5
CODES = 32  # to show to the camera, that wait at once
CODES_PER_ADDRESS = 4
CODE_SECONDS = 120
LINK_HOURS = 24  # for which a one-time pairing link is good
UPLOAD_BYTES = 20_000_000  # a photo of a rack, or another table's games
BACKUP_BYTES = 2_000_000_000  # to restore; it goes straight to the disk
ARCHIVE_REQUESTS = 64  # that wait for the list of games, the standings, an export or an import
ARCHIVE_BYTES_A_SECOND = 25_000_000  # of their answers, to all clients together
SLOWEST_UPLOAD = 50_000  # bytes a second
