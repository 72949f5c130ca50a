"""The shared rules core: pure and synchronous, with a package or a file for each rule set."""

from bot.rules.games.carrying_rule_sets import BULK, WEIGHT
from bot.rules.games.coins import COINS
from bot.rules.games.goods.rule_set import GOODS
from bot.rules.games.score.rule_set import SCORE
from bot.rules.games.tiers.rule_set import TIERS
from bot.rules.games.value.rule_set import VALUE
from bot.rules.rule_set import register

# Purchases and a GM's gifts prefer the economies in this order.
register(GOODS, VALUE, SCORE, TIERS, COINS, BULK, WEIGHT)
