"""Every limit of the server. docs/limits.md lists them; times are in seconds."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

MESSAGE_BYTES = 64 * 1024
UPLOAD_BYTES = 1024 * 1024  # a file of records
NAME_LENGTH = 30
CHAT_LENGTH = 500
CHAT_LINES_KEPT = 100
REMARK_BURST = 20  # chat lines, new names and offers, for each seat
REMARK_INTERVAL = 1.0
COMMAND_IDS_KEPT = 600  # for each seat
SEATS_LISTED = 200
GAMES_A_PAGE = 50
CHALLENGES_LISTED = 100
KEY_LENGTH = 200  # an id, a secret or a move
CLOCK_MINUTES = 180
CLOCK_INCREMENT = 180
CLOCK_DAYS = 14

# For each address. `--crowd` scales these.
CROWD = 100
LARGEST_CROWD = 1_000_000
ROOM_BURST = 600
ROOM_INTERVAL = 2.0
GUESS_BURST = 150
GUESS_INTERVAL = 10.0
SOCKETS_AN_ADDRESS = 1000
STUDY_BURST = 600  # analyses, hints and new reviews
STUDY_INTERVAL = 0.2
STUDIES_AN_ADDRESS = 30  # at once
WORK_BURST = 60_000  # points, which web/meter.py charges
WORK_INTERVAL = 0.004
SIGN_UP_BURST = 200
SIGN_UP_INTERVAL = 10.0
SIGN_IN_BURST = 300  # wrong passwords
SIGN_IN_INTERVAL = 2.0

PASSWORD_SHORTEST = 8
PASSWORD_BURST = 10  # wrong ones, for one name from one address
PASSWORD_INTERVAL = 30.0
NAME_GUESS_BURST = 100  # wrong passwords for one name, from anywhere
NAME_GUESS_INTERVAL = 10.0
PASSWORD_QUEUE = 200
SIGN_INS_KEPT = 50  # of a profile
KEEP_GUEST = 400 * DAY  # the longest that browsers keep a cookie
HOLIDAY_DAYS = 30  # a year
BOT_PRESENCE = MINUTE
RATINGS_GRAPHED = 200
LEADERS_LISTED = 100
SEEK_SILENCE = 15.0
SEEKS_MATCHED = 500  # at a time, for one game and clock
BLOCKS_A_PROFILE = 500
REPORTS_A_PROFILE = 20  # that the host has not yet dealt with
REPORT_LENGTH = 500

LOW_CLOCK = 12 * HOUR  # or a quarter of a daily clock, if that is less
NOTICE_WAIT = 15.0  # for each answer of a mail server or a push service
NOTICES_AT_ONCE = 10  # by mail, and as many by push
KEEP_NOTICE = 7 * DAY  # that cannot be sent
KEEP_REPLY_KEY = 60 * DAY  # a daily clock with a holiday, and time to be told that it is late
ANSWERS_A_TURN = 5  # to replies at one address
MAIL_BURST = 5  # confirmations or resets, for one profile or address
MAIL_INTERVAL = 10 * MINUTE
CHALLENGE_NOTICE_BURST = 10
CHALLENGE_NOTICE_INTERVAL = 10 * MINUTE

SOCKETS = 20_000
SPECTATORS_A_ROOM = 500
SOCKETS_A_SEAT = 20
HELLO_WAIT = 10.0
REQUEST_WAIT = 30.0  # for its headers, for its body, and for its answer to be read
UNREAD_WAIT = 10.0  # how long a client may leave its socket full
HEARTBEAT = 5.0
STORE_WAIT = 8.0

MOST_WORKERS = 256
GAME_QUEUE = 256
STUDY_QUEUE = 32
SEARCH_DEADLINE = 60.0

STUDY_NICENESS = 15
ANALYSIS_SECONDS = 4.0
HINT_SECONDS = 1.0
REVIEW_SECONDS = 8.0  # of processor time
REVIEW_QUEUE_SECONDS = 30.0  # what a queue of reviews shares out
REVIEW_LONGEST = 13.0  # when the processor is busy
REVIEW_BYTES_KEPT = 100 * 1024 * 1024
STUDY_DEADLINE = MINUTE

INVITATION_LIFE = DAY  # or one move's days, if that is longer
FIRST_MOVE_WAIT = MINUTE  # between strangers
CLAIM_AFTER = MINUTE  # on a live clock, or against a stranger
CLAIM_AFTER_LONGEST = 10 * MINUTE  # between the two, it is a tenth of the clock
CLAIM_AFTER_UNTIMED = 5 * MINUTE
IDLE_WAIT = 5 * MINUTE  # for a stranger's move in an untimed game
KEEP_CANCELLED = DAY
KEEP_UNFINISHED = 90 * DAY
KEEP_FINISHED = 365 * DAY  # a room; its games stay in the archive
LONGEST_KEEPING = 36_500  # days of `--keep-games`
