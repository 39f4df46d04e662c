"""The limits of tournaments. docs/limits.md lists them; times are in seconds."""

from fourfold.server.limits import DAY, HOUR

TITLE_LENGTH = 60
SWISS_ENTRANTS = 500
ROUND_ROBIN_ENTRANTS = 50
DAILY_ROUND_ROBIN_ENTRANTS = 24  # all their games begin at once
ENTRIES = 1000  # those who have left included
SWISS_ROUNDS = 20
SHORTEST_WAIT = 10  # for someone to turn up
LONGEST_WAIT = HOUR
BREAK = 15.0  # between rounds that follow by themselves
COMMAND_IDS_KEPT = 600
LISTED = 100
SOCKETS_A_TOURNAMENT = 2000
PROJECTORS_A_TOURNAMENT = 100
PAIRING_DEADLINE = 30.0
ROOMS_A_TOURNAMENT_COSTS = 10  # of an address's allowance of new rooms
EXPORT_BURST = 50_000  # games in the tables and files that one address asks for
EXPORT_INTERVAL = 0.002
KEEP_WAITING = 90 * DAY
KEEP_BEGUN = 365 * DAY
