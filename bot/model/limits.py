"""The stated limits, all well above real use."""

NAME_LENGTH = 60
CAMPAIGN_NAME_LENGTH = 40
NOTE_LENGTH = 200

CHARACTERS = 500
STACKS_PER_PACK = 500
STACK_SIZE = 1_000_000
QUANTITY = 10_000
ROLLED_UNITS = 20  # where each unit has a roll of its own
PAPERS_PER_CHARACTER = 100  # each of licences, orders and investments
GROUP_MEMBERS = 25
CLOCK_STEP_DAYS = 3_650

OPEN_CARDS = 200
OPEN_CARDS_PER_PERSON = 25
