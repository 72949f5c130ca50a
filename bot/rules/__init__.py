"""The shared rules core: pure and synchronous, with a package or a file for each rule set."""

from bot.rules.carrying_rule_sets import BULK, WEIGHT
from bot.rules.coins import COINS
from bot.rules.goods.rule_set import GOODS
from bot.rules.rule_set import register
from bot.rules.score.rule_set import SCORE
from bot.rules.tiers.rule_set import TIERS
from bot.rules.value.rule_set import VALUE

# Purchases and a GM's gifts prefer the economies in this order.
register(GOODS, VALUE, SCORE, TIERS, COINS, BULK, WEIGHT)
