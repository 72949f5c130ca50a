# Lootledger's shipped item catalogue: one entry per item, priced in each economy that it suits.
# Prices and effects that the games leave open are Lootledger's own suggestions.
# Every key is explained in docs/catalogue.md.

# Everyday gear

- name: Bell
  about: A brass handbell, loud enough to wake a household or betray a tripwire.
  category: general
  value: 3
  tier: 0
  coins: 5

- name: Candle
  aliases: [Candles]
  about: A stub of tallow that gives an hour of smoky light.
  tags: [consumed, light]
  category: general
  value: 2
  tier: 0
  coins: 1

- name: Hammer
  about: Drives nails, pulls them out again and settles arguments with padlocks.
  tags: [durable, tools]
  category: general
  value: 5
  score: 1
  tier: 0
  coins: 12
  weight: 2

- name: Knife
  about: A short working blade for bread, cord and purse strings.
  tags: [tools]
  category: general
  value: 4
  score: 1
  tier: 0
  coins: 10

- name: Oil
  aliases: [Lamp Oil]
  about: A flask that feeds a lantern for a night or hushes a squealing hinge.
  tags: [consumed]
  category: general
  value: 3
  tier: 0
  coins: 4

- name: Soap
  about: A hard yellow cake that shifts soot and takes a fine impression of a key.
  category: general
  value: 2
  tier: 0
  coins: 2

- name: String (10 ft)
  aliases: [String]
  about: Enough twine to tie a parcel or stretch across a doorway.
  category: general
  value: 1
  tier: 0
  coins: 1

- name: Writing Supplies
  about: Pen, ink and a dozen clean sheets in a flat tin.
  category: general
  value: 5
  tier: 0
  coins: 15

- name: Compass
  about: A trembling needle that finds north in fog, forest or sewer.
  tags: [fragile]
  category: general
  target: 7
  value: 9
  score: 1
  tier: 0
  coins: 60

- name: Crowbar
  about: Two feet of iron that opens most things, though never quietly.
  tags: [durable, tools]
  category: general
  target: 7
  value: 6
  score: 1
  tier: 0
  coins: 20
  weight: 2

- name: Lantern
  about: A shuttered lamp that throws light only where you point it.
  tags: [light, fragile]
  category: general
  target: 7
  value: 6
  score: 1
  tier: 0
  coins: 30
  weight: 2

- name: Pickaxe
  about: Bites through packed earth, old mortar and the backs of bank vaults.
  tags: [durable, awkward, tools]
  category: general
  target: 7
  value: 7
  score: 1
  tier: 0
  bulk: 1
  coins: 35
  weight: 4

- name: Rope (50 ft)
  aliases: [Rope]
  about: A coil of tarred hemp that will bear two people and their loot.
  category: general
  target: 7
  value: 5
  score: 1
  tier: 0
  coins: 15
  weight: 2

- name: Sledge
  aliases: [Sledgehammer]
  about: A long, heavy hammer for making a door where there was none.
  tags: [durable, awkward, tools]
  category: general
  target: 7
  value: 7
  tier: 0
  bulk: 1
  coins: 35
  weight: 5

- name: Tongs
  about: Long iron jaws for lifting whatever is hot, cursed or still wriggling.
  tags: [tools]
  category: general
  target: 7
  value: 5
  tier: 0
  coins: 10
  weight: 2

- name: Torch
  aliases: [Torches]
  about: A pitch-soaked brand that burns for an hour, even in a gale.
  tags: [consumed, light]
  category: general
  value: 2
  tier: 0
  coins: 2

- name: Tinderbox
  about: Flint, steel and charred linen, kept dry in a pocket tin.
  tags: [tools]
  category: general
  value: 3
  tier: 0
  coins: 5

- name: Chalk
  about: Marks the way out of a maze, or the edge of a summoning.
  category: [general, obscure]
  value: 1
  tier: 0
  coins: 1

- name: Backpack
  about: Stout canvas with more pockets than a customs officer will bother to search.
  tags: [apparel]
  category: general
  value: 6
  score: 1
  tier: 0
  coins: 20

- name: Bedroll
  about: A wool blanket in an oilskin, warm enough for a night on bare stone.
  category: general
  value: 5
  score: 1
  tier: 0
  coins: 15
  weight: 3

- name: Shovel
  aliases: [Spade]
  about: Digs a trench, a tunnel or a place to leave the evidence.
  tags: [durable, tools]
  category: general
  target: 7
  value: 6
  score: 1
  tier: 0
  bulk: 1
  coins: 18
  weight: 3

- name: Grappling Hook
  about: Three iron claws that catch a parapet at the second or third throw.
  tags: [tools]
  category: [general, grey]
  target: 7
  value: 7
  score: 1
  tier: 0
  coins: 40
  weight: 2

- name: Ladder
  about: Twelve rungs of ash, and no way at all to carry them discreetly.
  tags: [awkward, tools]
  category: general
  target: 10
  value: 6
  tier: 0
  bulk: 2
  coins: 25
  weight: 8

- name: Hand Mirror
  aliases: [Mirror]
  about: A palm of silvered glass for signalling and for seeing round corners.
  tags: [fragile]
  category: general
  target: 7
  value: 6
  tier: 0
  coins: 25

- name: Spyglass
  about: Brings a distant sentry close enough to count his buttons.
  tags: [fragile]
  category: [general, fine]
  target: 10
  value: 13
  score: 2
  tier: 1
  coins: 300

- name: Tool Belt
  about: Keeps pliers, awls and drivers a finger's length from the job.
  tags: [apparel, handy, tools]
  category: general
  target: 7
  value: 8
  score: 1
  tier: 0
  coins: 45

- name: Artisan's Tools
  about: A full roll of well-kept tools for one honest trade.
  tags: [durable, tools]
  category: general
  target: 10
  value: 12
  score: 2
  tier: 1
  bulk: 1
  coins: 200
  weight: 4

- name: Lute
  about: Earns a supper in most taverns and covers the sound of a drill.
  tags: [fragile]
  category: general
  target: 10
  value: 12
  tier: 1
  bulk: 1
  coins: 180
  weight: 3

- name: Strongbox
  about: An iron-banded chest that takes both arms to lift and an hour to force.
  tags: [durable, awkward]
  value: 13
  score: 2
  tier: 1
  bulk: 2
  coins: 250
  weight: 10

- name: Anvil
  about: A smith's block of iron that is hauled from place to place, never held.
  tags: [durable, tools]
  value: 13
  tier: 1
  bulk: 4
  coins: 300
  weight: 10

- name: Sack
  about: Roomy, anonymous hessian for potatoes or candlesticks.
  category: general
  value: 2
  tier: 0
  coins: 2

- name: Winter Cloak
  aliases: [Cloak]
  about: Thick hooded wool that keeps out sleet and second glances.
  tags: [apparel]
  category: general
  target: 7
  value: 7
  tier: 0
  coins: 30
  weight: 2

# Food and drink

- name: Water
  about: A day's clean drinking water in a stoppered skin.
  kind: travel
  tags: [consumed]
  category: general
  value: 1
  tier: 0
  coins: 1

- name: Raw Food
  about: Turnips, oats and something with feathers, all in need of a fire.
  kind: travel
  tags: [consumed, food]
  category: general
  value: 2
  tier: 0
  coins: 2

- name: Plain Food
  about: Bread, hard cheese and an onion to see one person through a day.
  kind: travel
  tags: [consumed, food]
  category: general
  target: 7
  value: 3
  tier: 0
  coins: 5

- name: Good Food
  about: A raised pie, ripe pears and a sauce worth mopping up.
  kind: travel
  tags: [consumed, food]
  category: general
  target: 10
  value: 6
  tier: 0
  coins: 20

- name: Vintage Wine
  about: A dusty bottle that loosens tongues in the very best houses.
  tags: [consumed, fragile]
  category: fine
  target: 7
  value: 13
  score: 2
  tier: 1
  coins: 250

# Burglary and specialist kit

- name: Basic Trap
  aliases: [Basic Traps]
  about: A snare and trigger that catches the first careless ankle.
  tags: [trap]
  category: grey
  target: 7
  value: 7
  score: 1
  tier: 0
  coins: 40
  weight: 2

- name: Advanced Trap
  aliases: [Advanced Traps]
  about: A hidden nest of springs and pressure plates, made to fool a wary eye.
  tags: [trap, fragile]
  category: grey
  target: 10
  value: 13
  score: 2
  tier: 1
  coins: 220
  weight: 3

- name: Bear Trap
  about: Toothed steel jaws that slam shut and stay shut.
  tags: [trap, durable]
  category: grey
  target: 7
  value: 9
  tier: 1
  bulk: 1
  coins: 80
  weight: 4

- name: Climbing Kit
  about: Harness, pitons and felted shoes for going in by the top floor.
  tags: [tools]
  category: grey
  target: 7
  value: 10
  score: 1
  tier: 1
  coins: 100
  weight: 3

- name: Lockpicks
  aliases: [Lockpick]
  about: Slim hooks and tension bars rolled in a strip of velvet.
  tags: [fragile]
  category: grey
  target: 7
  value: 9
  score: 1
  tier: 1
  coins: 75

- name: Scalpel
  about: A tiny, wicked edge for surgery or for freeing a canvas from its frame.
  tags: [tools]
  category: grey
  target: 7
  value: 6
  score: 1
  tier: 0
  coins: 25

- name: Forger's Kit
  about: Inks, waxes and blank seals for becoming anyone on paper.
  category: grey
  target: 10
  value: 12
  score: 2
  tier: 1
  coins: 240
  weight: 2

- name: Jeweller's Kit
  about: Loupe, scales and tiny pliers for judging a stone and slipping its setting.
  tags: [tools]
  category: grey
  target: 10
  value: 12
  tier: 1
  coins: 240
  weight: 2

- name: Leatherwork Kit
  about: Awls and waxed thread for mending a harness or hiding a pocket.
  tags: [tools]
  category: grey
  target: 10
  value: 11
  tier: 1
  coins: 120
  weight: 2

- name: Ball Bearings
  about: A pouch of steel beads that turns any floor into a skating pond.
  kind: battle
  tags: [consumed]
  category: grey
  target: 7
  value: 4
  score: 1
  tier: 0
  coins: 10

- name: Caltrops
  aliases: [Caltrop]
  about: Iron thorns that always land with one point up.
  kind: battle
  tags: [consumed]
  category: grey
  target: 7
  value: 5
  score: 1
  tier: 0
  coins: 15

- name: Poison
  about: One colourless dose for a blade or a wine glass.
  kind: battle
  tags: [consumed]
  category: grey
  target: 7
  value: 14
  licence: illegal
  tier: 1
  coins: 150

- name: Glass Cutter
  about: Scores a neat, silent circle in a window or a display case.
  tags: [tools]
  category: [general, grey]
  target: 7
  value: 8
  score: 1
  tier: 0
  coins: 50

- name: Manacles
  about: Hinged iron cuffs with a single, easily mislaid key.
  tags: [durable]
  category: [general, grey]
  target: 7
  value: 8
  score: 1
  tier: 0
  coins: 45
  weight: 2

- name: Loaded Dice
  about: A pair of ivory cubes with a strong preference for sixes.
  category: grey
  target: 7
  value: 6
  tier: 0
  coins: 30
  weight: 0

- name: Listening Cone
  about: Pressed to a door or a safe, it makes whispers and tumblers plain.
  category: grey
  target: 7
  value: 7
  tier: 0
  coins: 40

# Items whose effect depends on their grade

- name: First Aid Kit
  about: Bandages and salves, used as an action on yourself or a willing creature within 1 unit that is neither a Construct nor Undead.
  kind: battle
  tags: [consumed, healing]
  category: general
  flawed: no item
  common: The patient regains 1 Recovery.
  awesome: The patient regains 2 Recoveries.
  superior: The patient regains 3 Recoveries and, if the kit lets them Heal Up, may set those dice instead of rolling.
  test: Tinkering
  passing: The patient may Heal Up straight away, as a Reaction.
  value: 6
  score: 1
  tier: 0
  coins: 30

- name: Spell Scroll
  aliases: [Scroll]
  about: One spell sealed in ink until it is read; write the spell in with /item note.
  kind: battle
  tags: [consumed, magic]
  category: obscure
  flawed: Holds only a spell that you already know.
  common: Holds one spell with two Upgrades.
  awesome: Holds one spell with as many as five Upgrades.
  superior: Holds a brand-new spell, once the GM has approved it.
  tier: 1
  coins: 200

- name: Wand of Teleportation
  about: A forked silver rod that folds the distance between here and there.
  tags: [wield, magic]
  category: fine
  target: 10
  flawed: Sends you roughly where you pointed; the GM picks the exact spot.
  common: Sends you to a nearby spot that you can see.
  awesome: Sends you to any spot that you can see.
  superior: Sends you and one willing companion to any spot that you can see.
  tier: 2
  coins: 6000

- name: Smoke Bomb
  about: A clay ball that bursts into a thick grey excuse to leave.
  kind: battle
  tags: [consumed]
  category: grey
  flawed: Coughs out enough smoke to hide one person for a moment.
  common: Fills a small room with smoke for a round.
  awesome: Fills a hall with smoke for a minute.
  superior: Fills a hall for a minute with smoke that your allies can see through.
  value: 8
  score: 1
  tier: 0
  coins: 40

- name: Disguise Kit
  about: Wigs, putty and greasepaint for leaving as somebody else.
  category: grey
  flawed: Convinces only at a distance or in poor light.
  common: Passes you off as a stranger of any trade.
  awesome: Passes you off as a particular person, except to their friends.
  superior: Would fool that person's own mother.
  value: 11
  score: 2
  tier: 1
  coins: 150
  weight: 2

- name: Skeleton Key
  about: A key of soft, filed metal that is good for a single turn.
  tags: [consumed]
  category: grey
  flawed: no item
  common: Opens one simple lock.
  awesome: Opens any one lock that is not magical.
  superior: Opens any one lock, and locks it again behind you.
  tier: 1
  coins: 120

- name: Acid Vial
  aliases: [Acid]
  about: A fuming green liquid that is slowly eating its own stopper.
  kind: battle
  tags: [consumed, fragile]
  category: [grey, obscure]
  flawed: Scars metal and smells dreadful.
  common: Eats through a padlock in a minute.
  awesome: Eats through an iron bar in seconds.
  superior: Silently melts a hole wide enough to crawl through.
  value: 9
  score: 1
  tier: 1
  coins: 70

- name: Sleeping Draught
  about: A few sweet drops that end a guard's shift early.
  tags: [consumed]
  category: [grey, obscure]
  flawed: Leaves the drinker yawning and irritable.
  common: The drinker dozes for ten minutes, or until shaken.
  awesome: The drinker sleeps soundly for an hour.
  superior: The drinker sleeps until dawn and forgets who poured.
  value: 9
  tier: 1
  coins: 90

- name: Forged Invitation
  about: Gilt-edged proof that you were expected all along.
  tags: [consumed]
  category: grey
  flawed: The host's name is misspelt, so hand it over quickly.
  common: Gets one guest past the door.
  awesome: Gets the whole party past the door.
  superior: Seats the whole party at the host's own table.
  tier: 1

- name: Flash Powder
  about: A twist of paper that goes off like a scrap of noon.
  kind: battle
  tags: [consumed, light]
  category: grey
  flawed: Fizzes brightly enough to turn heads.
  common: Dazzles one creature for a round.
  awesome: Dazzles everyone facing it for a round.
  superior: Dazzles every enemy in the room for a round, and spares your allies.
  value: 7
  tier: 0
  coins: 45

- name: Antidote
  about: A bitter black syrup that chases venom out of the blood.
  kind: battle
  tags: [consumed, healing]
  category: [general, obscure]
  flawed: Holds off one poison for an hour.
  common: Cures one ordinary poison.
  awesome: Cures every poison in the drinker, magical or not.
  superior: Cures every poison and wards off any more for a day.
  value: 7
  score: 1
  tier: 0
  coins: 20

- name: Healing Potion
  aliases: [Potion]
  about: A warm red cordial that closes wounds as it goes down.
  kind: battle
  tags: [consumed, healing, magic]
  category: obscure
  flawed: Stops the bleeding and little else.
  common: Closes light wounds.
  awesome: Closes deep wounds.
  superior: Closes every wound and knits broken bones.
  value: 19  # power 1, used up
  score: 2
  tier: 1
  coins: 50

- name: Invisibility Potion
  about: The bottle looks empty, and shortly so will your clothes.
  kind: battle
  tags: [consumed, magic]
  category: obscure
  flawed: no item
  common: Hides you for a minute, or until you attack.
  awesome: Hides you for ten minutes, or until you attack.
  superior: Hides you and muffles your steps for an hour, or until you attack.
  value: 22  # power 2, used up
  tier: 2
  coins: 600

- name: Warding Salt
  about: Grey crystals that spirits hate to step across.
  tags: [consumed, magic]
  category: obscure
  flawed: Crackles when a spirit crosses, but does not stop it.
  common: Bars one doorway to spirits for an hour.
  awesome: Bars one room to spirits until dawn.
  superior: Bars a whole house to spirits until dawn.
  tier: 0
  coins: 60

- name: Treasure Map
  about: A stained chart with one promising cross on it.
  category: fine
  flawed: Leads to a hoard that somebody has already emptied.
  common: Leads to a modest cache.
  awesome: Leads to a rich cache and marks one of its dangers.
  superior: Leads to a rich cache and marks every trap and the back door.
  tier: 2

# Occult ingredients and tools

- name: Dowsing Rod
  about: A hazel fork that dips towards water and sometimes towards gold.
  tags: [magic]
  category: obscure
  target: 7
  value: 6
  tier: 0
  coins: 35

- name: Eye of Newt
  about: The start of half the recipes in any witch's book, and it is watching you.
  tags: [consumed, ingredient]
  category: obscure
  target: 7
  value: 4
  tier: 0
  coins: 10

- name: Pendulum
  about: A quartz drop on a chain that swings one way for yes and another for no.
  tags: [magic]
  category: obscure
  target: 7
  value: 7
  tier: 0
  coins: 50

- name: Crystal Ball
  about: A flawless globe in which far-off rooms swim into view.
  tags: [magic, fragile]
  category: obscure
  target: 10
  value: 27  # power 2
  tier: 2
  coins: 2500
  weight: 3

- name: Dragon's Scale
  aliases: [Dragon Scale]
  about: A plate the size of a saucer, still warm, that no fire can mark.
  tags: [ingredient, durable]
  category: obscure
  target: 10
  value: 19
  tier: 2
  coins: 1200

- name: Void Crystal
  about: A shard of solid darkness that drinks the light around it.
  tags: [ingredient, magic]
  category: obscure
  target: 10
  value: 20
  score: 5
  tier: 2
  coins: 1500

- name: Mana Potion
  about: A fizzing blue tonic that refills a spent spellcaster.
  kind: battle
  tags: [consumed, magic]
  category: obscure
  target: 7
  value: 19  # power 1, used up
  score: 2
  tier: 1
  coins: 150

- name: Phoenix Feather
  about: A smouldering plume that brings a fallen ally back to their feet.
  kind: battle
  tags: [consumed, healing, magic]
  category: obscure
  target: 7
  value: 25  # power 3, used up
  tier: 2
  coins: 500

- name: Hag Stone
  about: A river pebble with a hole through which glamours fall away.
  tags: [magic]
  category: obscure
  target: 7
  tier: 1
  coins: 120

- name: Mandrake Root
  about: A wrinkled little figure, gagged for the safety of the buyer.
  tags: [consumed, ingredient]
  category: obscure
  target: 7
  value: 9
  tier: 1
  coins: 80

- name: Fortune Cards
  about: A thumbed deck that turns up the same drowned sailor rather too often.
  category: obscure
  target: 7
  value: 7
  tier: 0
  coins: 40

# Precious things

- name: Cloak of Night
  about: Cut from a moonless sky, it makes its wearer one more shadow.
  kind: accessory
  tags: [apparel, magic]
  category: fine
  target: 10
  value: 27  # power 2
  tier: 2
  coins: 3500

- name: Diamond
  about: A thumbnail of cold fire that every fence in town will recognise.
  tags: [durable]
  category: fine
  target: 10
  value: 24
  score: 5
  tier: 2
  coins: 5000
  weight: 0

- name: Enchanted Weapon
  about: Runes crawl along an edge that never dulls and can wound a ghost.
  kind: weapon
  tags: [wield, magic]
  category: fine
  target: 10
  value: 24  # power 1
  weapon: military
  score: 5
  tier: 2
  coins: 3000

- name: Gold Nugget
  about: A buttery lump of river gold, far heavier than it looks.
  category: fine
  target: 10
  value: 17
  score: 3
  tier: 2
  coins: 800

- name: Pearl
  about: A small, perfect moon prised from an unwilling oyster.
  category: fine
  target: 10
  value: 16
  score: 3
  tier: 2
  coins: 600
  weight: 0

- name: Pocket Watch
  about: A silver hunter that times a patrol to the second.
  tags: [fragile]
  category: fine
  target: 7
  value: 14
  tier: 1
  coins: 350

- name: Court Finery
  about: Silk, lace and enough embroidery to get past any footman.
  tags: [apparel, fragile]
  category: fine
  target: 7
  value: 17
  score: 3
  tier: 2
  coins: 900
  weight: 3

- name: Marble Bust
  about: A dead duke's head, worth a fortune to whoever can get it downstairs.
  tags: [awkward, fragile]
  value: 20
  tier: 2
  bulk: 2
  coins: 2000
  weight: 10

# Jealous items that a search can find

- name: Sulking Rapier
  about: A superb blade that drags its point until it is sure of your affection.
  kind: weapon
  tags: [wield, jealous, magic]
  category: fine
  target: 10
  test: Melee
  passing: The blade flicks whatever your foe is holding to the floor.
  tier: 2

- name: Possessive Lockpick
  about: A silver pick that bends itself in a huff if it smells other keys on you.
  tags: [jealous, magic]
  category: grey
  target: 10
  test: Tinkering
  passing: The lock opens without a sound or a scratch.
  tier: 2

- name: Vain Looking Glass
  about: It shows what happened in a room, provided you admire the frame first.
  tags: [jealous, magic, fragile]
  category: obscure
  target: 10
  test: Perception
  passing: The glass replays one minute of your choice from the past day.
  tier: 2

# Weapons

- name: Ordinary Weapon
  aliases: [Weapon, Weapons, Ordinary Weapons]
  about: A plain, serviceable weapon of whatever shape suits its owner.
  kind: weapon
  tags: [wield]
  category: general
  target: 10
  value: 11
  weapon: simple
  score: 1
  tier: 1
  coins: 100

- name: Dagger
  about: A hand's length of steel that hides in a boot.
  kind: weapon
  tags: [wield]
  category: general
  target: 10
  value: 7
  weapon: simple
  score: 1
  tier: 0
  coins: 40

- name: Club
  about: A knotted length of blackthorn that needs no instructions.
  kind: weapon
  tags: [wield, durable]
  category: general
  target: 10
  value: 4
  weapon: simple
  tier: 0
  coins: 15

- name: Quarterstaff
  aliases: [Staff]
  about: Six feet of iron-shod oak that passes for a walking stick.
  kind: weapon
  tags: [wield, two-handed]
  category: general
  target: 10
  value: 5
  weapon: simple
  tier: 0
  bulk: 2
  coins: 30

- name: Spear
  about: An ash pole with a steel leaf that keeps trouble two paces off.
  kind: weapon
  tags: [wield]
  category: general
  target: 10
  value: 9
  weapon: simple
  tier: 1
  bulk: 1
  coins: 90

- name: Mace
  about: A flanged iron head that cares little for armour.
  kind: weapon
  tags: [wield, durable]
  category: general
  target: 10
  value: 11
  weapon: simple
  tier: 1
  coins: 140

- name: Shortsword
  about: A broad stabbing blade for corridors and crowded decks.
  kind: weapon
  tags: [wield]
  category: general
  target: 10
  value: 12
  weapon: military
  tier: 1
  coins: 150

- name: Longsword
  aliases: [Sword]
  about: A yard of straight, bright steel, balanced for cut and thrust.
  kind: weapon
  tags: [wield]
  category: general
  target: 10
  value: 15
  weapon: military
  score: 2
  tier: 1
  bulk: 1
  coins: 300

- name: Greatsword
  about: A blade as tall as its bearer that clears a bridge in one sweep.
  kind: weapon
  tags: [wield, two-handed]
  category: general
  target: 10
  value: 17
  weapon: military
  score: 3
  tier: 1
  bulk: 2
  coins: 600

- name: Rapier
  about: A slender duelling sword for making a point in good society.
  kind: weapon
  tags: [wield]
  category: general
  target: 10
  value: 16
  weapon: military
  tier: 1
  coins: 380

- name: Battleaxe
  about: A bearded axe that hooks a shield aside and then splits it.
  kind: weapon
  tags: [wield]
  category: general
  target: 10
  value: 14
  weapon: military
  tier: 1
  bulk: 1
  coins: 280

- name: Halberd
  about: Axe, spike and hook on one long pole, beloved of palace guards.
  kind: weapon
  tags: [wield, two-handed, awkward]
  value: 15
  weapon: military
  tier: 1
  bulk: 2
  coins: 450

- name: Longbow
  aliases: [Bow]
  about: A tall yew bow that sends an arrow clean across a valley.
  kind: weapon
  tags: [wield, two-handed]
  category: general
  target: 10
  value: 14
  weapon: military
  tier: 1
  bulk: 2
  coins: 320

- name: Crossbow
  about: Slow to wind, but anyone can point it at a knight.
  kind: weapon
  tags: [wield, two-handed, awkward]
  category: general
  target: 10
  value: 13
  weapon: simple
  score: 2
  tier: 1
  bulk: 2
  coins: 260

- name: Duelling Pistol
  about: One ball, one spark and a walnut grip chased with silver.
  kind: weapon
  tags: [wield]
  value: 17
  licence: regulated
  weapon: simple
  tier: 1
  coins: 700

- name: Musket
  about: A soldier's long gun that speaks once a minute in a cloud of smoke.
  kind: weapon
  tags: [wield, two-handed, awkward]
  value: 18
  licence: restricted
  weapon: military
  tier: 1
  bulk: 2
  coins: 900

- name: Apprentice's Rod
  about: A scorched birch rod that steadies a beginner's spells.
  kind: weapon
  tags: [wield, magic]
  category: obscure
  target: 7
  tier: 1
  coins: 120

- name: Starmetal Sabre
  about: Forged from a fallen star, it parts steel like wet paper.
  kind: weapon
  tags: [wield, magic, durable]
  score: 6
  tier: 3
  coins: 12000

# Armour and shields

- name: Ordinary Armour
  aliases: [Armour]
  about: Dented, second-hand and a good deal better than a shirt.
  kind: armour
  tags: [apparel]
  category: general
  target: 10
  value: 13
  score: 2
  tier: 1
  bulk: 1
  coins: 200

- name: Ordinary Shield
  aliases: [Shield, Shields, Ordinary Shields]
  about: Limewood and hide, with somebody else's crest painted out.
  kind: accessory
  category: general
  target: 10
  value: 9
  score: 1
  tier: 1
  bulk: 1
  coins: 80

- name: Leather Armour
  about: Boiled hide that turns a knife and scarcely creaks.
  kind: armour
  tags: [apparel]
  category: general
  target: 10
  value: 11
  tier: 1
  coins: 120

- name: Chain Mail
  about: A rippling shirt of twenty thousand riveted rings.
  kind: armour
  tags: [apparel]
  category: general
  target: 10
  value: 16
  tier: 1
  bulk: 2
  coins: 500

- name: Plate Armour
  about: Fitted steel from crown to heel, and about as quiet as a kitchen.
  kind: armour
  tags: [apparel, durable]
  value: 22
  tier: 2
  bulk: 3
  coins: 2000

- name: Mage's Robe
  about: Deep sleeves stitched with sigils that take the sting out of spells.
  kind: armour
  tags: [apparel, magic]
  category: obscure
  target: 10
  tier: 1
  coins: 400

- name: Dragonhide Coat
  about: A long scaled coat off which flame runs like rain.
  kind: armour
  tags: [apparel, durable, magic]
  tier: 3
  bulk: 1
  coins: 10000

# Accessories

- name: Iron Helm
  aliases: [Helmet]
  about: A padded steel cap that turns a killing blow into a headache.
  kind: accessory
  tags: [apparel, durable]
  category: general
  target: 10
  value: 9
  tier: 1
  coins: 90

- name: Buckler
  about: A steel dish strapped to the wrist, ready in a blink.
  kind: accessory
  tags: [apparel, handy]
  category: general
  target: 10
  value: 8
  tier: 1
  coins: 60

- name: Bandolier
  about: A chest strap of loops that keeps flasks and cartridges within reach.
  kind: accessory
  tags: [apparel, handy]
  category: general
  target: 7
  value: 6
  score: 1
  tier: 0
  coins: 35

- name: Swift Boots
  about: Winged at the heel, they have you moving before the enemy has blinked.
  kind: accessory
  tags: [apparel, magic]
  category: fine
  target: 10
  value: 24  # power 1
  tier: 2
  coins: 1500

- name: Ring of Protection
  about: A plain band that nudges every blow an inch off course.
  kind: accessory
  tags: [apparel, magic]
  category: fine
  target: 10
  value: 24  # power 1
  tier: 2
  coins: 1800

- name: Waking Earring
  about: A tiny bell that rings inside your skull whenever magic would lull you.
  kind: accessory
  tags: [apparel, magic]
  tier: 1
  coins: 450

- name: Giant's Gauntlets
  about: Iron gloves that let a clerk lift a portcullis.
  kind: accessory
  tags: [apparel, magic, durable]
  value: 27  # power 2
  tier: 2
  coins: 4000

- name: Salamander Charm
  about: A warm red bead that halves the hurt of any flame.
  kind: accessory
  tags: [apparel, magic]
  value: 24  # power 1
  tier: 2
  coins: 1600

# Battle items

- name: Greater Healing Potion
  about: A golden cordial that puts the badly mauled back in the fight.
  kind: battle
  tags: [consumed, healing, magic]
  value: 22  # power 2, used up
  score: 3
  tier: 2
  coins: 300

- name: Sovereign Tonic
  about: One swallow restores all of the drinker's health and magic.
  kind: battle
  tags: [consumed, healing, magic]
  tier: 3
  coins: 5000

- name: Smelling Salts
  about: One sniff ends sleep, confusion and any wish for a second.
  kind: battle
  tags: [consumed, healing]
  category: general
  target: 7
  value: 4
  tier: 0
  coins: 15

- name: Eyebright Wash
  about: A cool herbal rinse that clears blindness at once.
  kind: battle
  tags: [consumed, healing]
  tier: 0
  coins: 20

- name: Basilisk Balm
  about: A gritty ointment that turns a statue back into a friend.
  kind: battle
  tags: [consumed, healing, magic]
  tier: 1
  coins: 200

- name: Fire Flask
  about: Shatters into a sheet of clinging flame around one foe.
  kind: battle
  tags: [consumed, fragile]
  category: grey
  target: 7
  value: 10
  score: 1
  tier: 1
  coins: 80

- name: Frost Shard
  about: An icicle that never melts until it bursts over an enemy.
  kind: battle
  tags: [consumed, magic]
  category: obscure
  target: 7
  tier: 1
  coins: 100

- name: Bottled Lightning
  about: Pull the cork and a thunderbolt leaps at every foe in reach.
  kind: battle
  tags: [consumed, magic, fragile]
  category: obscure
  target: 10
  value: 22  # power 2, used up
  tier: 1
  coins: 350

- name: Quickstep Tonic
  about: A peppery shot that makes the rest of the battle seem to dawdle.
  kind: battle
  tags: [consumed, magic]
  tier: 1
  coins: 180

# Travel items

- name: Tent
  about: Canvas and pegs that give the party one full night's rest in the wild.
  kind: travel
  tags: [consumed]
  category: general
  target: 10
  value: 9
  score: 1
  tier: 0
  bulk: 1
  coins: 150
  weight: 5

- name: Folding Lodge
  about: A doll's house that opens into real beds and a hot bath for one night.
  kind: travel
  tags: [consumed, healing, magic]
  tier: 2
  coins: 800
  weight: 10

- name: Homing Thread
  about: Snap it and the whole party is tugged back to the dungeon's entrance.
  kind: travel
  tags: [consumed, magic]
  tier: 1
  coins: 100

- name: Waystone
  about: Crush it to carry the party to the last town where they slept.
  kind: travel
  tags: [consumed, magic]
  tier: 1
  coins: 250
  weight: 2

- name: Monsterbane Incense
  about: A reeking cone that keeps lesser beasts off the trail for half a day.
  kind: travel
  tags: [consumed]
  category: obscure
  target: 7
  tier: 0
  coins: 60

# Magic items priced by formula: 21 + 3 x power, then the adjustments noted

- name: Wand of Sparks
  about: Spits a crackling dart five times a day for one schooled in sorcery.
  tags: [wield, magic, daily]
  value: 21  # power 1, five a day, expert user
  tier: 2
  coins: 1400
  uses: 5
  feat: sorcery

- name: Dreamer's Circlet
  about: Five times a day, a born talent may overhear a stranger's thoughts.
  kind: accessory
  tags: [apparel, magic, daily]
  value: 24  # power 2, five a day, expert user
  tier: 2
  uses: 5
  feat: innate_power

- name: Censer of Mending
  about: Five times a day, its smoke closes wounds when a blessed hand swings it.
  tags: [magic, healing, daily]
  value: 26  # power 2, five a day, expert user, divine
  licence: restricted
  tier: 2
  uses: 5
  feat: blessed

- name: Pilgrim's Lamp
  about: Five times a day it flares with a holy light that drives back the dead.
  tags: [magic, light, daily]
  value: 28  # power 2, five a day, divine
  licence: restricted
  tier: 2
  uses: 5

- name: Wand of Unlocking
  about: Holds five taps in all, and each one springs a lock.
  tags: [magic]
  value: 19  # power 1, used up
  tier: 1
  coins: 700
  uses: 5

- name: Gravecaller's Whistle
  about: Holds five notes in all, and each one stands a corpse to attention.
  tags: [magic]
  value: 29  # power 3, used up, prohibited
  licence: illegal
  tier: 2
  uses: 5

- name: Spirit Jar
  about: Five times a day, a sorcerer may cork a ghost inside it.
  tags: [magic, daily, fragile]
  value: 31  # power 3, five a day, expert user, prohibited
  licence: illegal
  tier: 3
  uses: 5
  feat: sorcery

# Property, papers and contraband; what is never carried weighs nothing

- name: House
  about: Three narrow storeys, a slate roof and a door key of your own.
  value: 30
  licence: regulated
  score: 7
  tier: 3
  weight: 0

- name: Workshop
  about: A bench, a forge and a shopfront with room for your name.
  value: 27
  licence: regulated
  tier: 2
  weight: 0

- name: Country Estate
  about: Forty rooms, a deer park and tenants with a list of complaints.
  value: 40
  licence: highly_restricted
  tier: 3
  weight: 0

- name: Riding Horse
  aliases: [Horse]
  about: A steady bay mare, good for thirty miles a day.
  value: 19
  tier: 2
  coins: 1200
  weight: 0

- name: Carriage
  about: Sprung, lacquered and curtained against the curious.
  value: 23
  tier: 2
  coins: 3000
  weight: 0

- name: Airship
  about: A brass gondola under a cloud of silk, with berths for twelve.
  value: 38
  licence: highly_restricted
  score: 7
  tier: 3
  coins: 60000
  weight: 0

- name: Printing Press
  about: Turns out a thousand opinions a day from whichever cellar houses it.
  value: 24
  licence: restricted
  tier: 2
  weight: 0

- name: Saint's Relic
  about: A finger bone in a crystal case, for which pilgrims cross oceans.
  tags: [fragile]
  value: 28
  licence: highly_restricted
  tier: 3

- name: Patent of Nobility
  about: A sealed vellum declaring that your blood was blue all along.
  value: 35
  licence: highly_restricted
  tier: 3
  weight: 0

- name: Letter of Marque
  about: The Crown's written permission to be a pirate.
  value: 26
  licence: highly_restricted
  tier: 2
  weight: 0

- name: Counterfeit Plates
  about: Engraved copper that prints banknotes and hangs engravers.
  value: 20
  licence: illegal
  tier: 2

- name: Blasting Powder
  about: A small keg that removes a wall and wakes a parish.
  tags: [consumed]
  category: grey
  target: 10
  value: 14
  licence: restricted
  tier: 1
  bulk: 1
  coins: 300
  weight: 4

- name: Banned Grimoire
  about: Every page is a hanging matter, and the margins are worse.
  value: 22
  licence: illegal
  tier: 2
  weight: 2

- name: Apothecary's Chest
  about: Sixty labelled drawers of cures, several of them fatal by the spoonful.
  value: 16
  licence: regulated
  tier: 1
  bulk: 1
  weight: 5

# Services

- name: Guild Apprenticeship
  about: Seven years of sweeping floors, with a trade at the end of them.
  kind: service
  value: 14
  licence: regulated

- name: Guild Membership
  about: A seat in the hall and the right to trade under your own mark.
  kind: service
  value: 20
  licence: restricted

- name: Séance
  about: An hour in a dark parlour with a medium and, with luck, the departed.
  kind: service
  value: 15
  licence: restricted

- name: Night at an Inn
  aliases: [Inn, Lodging]
  about: A hot supper, a dry bed and a bolt on the door.
  kind: service
  value: 6
  score: 1
  tier: 0
  coins: 20

- name: Coach Fare
  about: A jolting inside seat as far as the next town.
  kind: service
  value: 7
  tier: 0
  coins: 30

- name: Physician's Visit
  about: A black bag, cold hands and a fair chance of recovery.
  kind: service
  value: 11
  score: 2
  tier: 1
  coins: 100

- name: Barrister's Counsel
  about: A day of expensive eloquence on your behalf.
  kind: service
  value: 16
  score: 3
  tier: 1

- name: Masked Ball
  about: Musicians, ices and two hundred guests who now owe you an invitation.
  kind: service
  value: 25
  tier: 2

- name: Bodyguard for a Week
  aliases: [Bodyguard]
  about: A large, quiet person who goes through every door ahead of you.
  kind: service
  value: 15
  score: 3
  tier: 1

- name: Starliner Passage
  about: A narrow bunk and a shared porthole as far as the next system.
  kind: service
  score: 3
  tier: 1

# Science fantasy: supplies and devices

- name: Ammo
  aliases: [Ammunition]
  about: A sealed box of rounds to fit one firearm.
  kind: battle
  tags: [consumed]
  score: 1
  tier: 0

- name: Field Rations
  aliases: [Rations]
  about: Foil bricks that keep for ten years and taste as if they had.
  kind: travel
  tags: [consumed, food]
  score: 1
  tier: 0
  coins: 8

- name: Grenade
  about: Pull the pin, count to two and be somewhere else.
  kind: battle
  tags: [consumed]
  score: 1
  tier: 1

- name: Water Bottle
  about: A dented flask that holds a day's drink in any gravity.
  tags: [durable]
  score: 1
  tier: 0
  coins: 5

- name: Crystal Dust
  about: A pinch of glittering grit with a little magic left in every grain.
  tags: [consumed, magic]
  score: 2
  tier: 1

- name: Datapad
  about: A scuffed slate that holds your maps, messages and debts.
  tags: [fragile]
  score: 2
  tier: 1

- name: Energy Cell
  about: A thumb-sized charge for anything that hums or glows.
  tags: [consumed]
  score: 2
  tier: 0

- name: Medkit
  about: Sealant foam and injectors for wounds that a bandage will not hold.
  kind: battle
  tags: [consumed, healing]
  score: 2
  tier: 1

- name: Over-the-Ear Translator
  about: Hooks on one ear and murmurs alien speech half a second late.
  kind: accessory
  tags: [apparel, handy]
  score: 2
  tier: 1

- name: Energy Shield
  about: A belt unit that wraps its wearer in a shimmer of hard light.
  kind: accessory
  tags: [apparel, handy]
  score: 3
  tier: 1

- name: Magic Inhibitor
  about: A dull grey device that smothers spells before they form.
  score: 3
  tier: 1

- name: Magic Ward
  about: An etched disc that turns hostile magic aside.
  kind: accessory
  tags: [apparel, magic]
  score: 3
  tier: 1

- name: Plastic Explosive
  about: A soft grey brick that moulds to any hinge or bulkhead.
  tags: [consumed]
  score: 4
  tier: 1

- name: Small Crystal
  about: A humming stone that stores magic as a cell stores charge.
  tags: [magic]
  score: 4
  tier: 2

- name: VI Agent Interface
  about: Links you to a virtual intelligence that runs errands on the network.
  score: 5
  tier: 2

- name: Environment Suit
  about: A sealed suit that shrugs off vacuum, venom and acid rain.
  kind: armour
  tags: [apparel, durable]
  score: 6
  tier: 2
  bulk: 1

- name: Commlink
  about: A collar stud that carries a whisper up to orbit.
  tags: [apparel, handy]
  score: 1
  tier: 0

- name: Mag Boots
  about: Heavy soles that make a floor of any steel surface.
  kind: accessory
  tags: [apparel]
  score: 2
  tier: 1

- name: Aether Scanner
  about: Paints heartbeats and live spells as dots on a small green screen.
  tags: [fragile]
  score: 3
  tier: 1

- name: Scout Drone
  about: A fist-sized flier that goes round the corner first.
  tags: [fragile]
  score: 4
  tier: 1

- name: Jump Pack
  about: Twin thrusters that clear a rooftop in one roaring hop.
  tags: [apparel, awkward]
  score: 5
  tier: 2
  bulk: 1
  weight: 6

- name: Powered Armour
  about: A walking fortress with a person somewhere inside.
  kind: armour
  tags: [apparel, durable]
  score: 7
  tier: 3
  bulk: 3

- name: Rebreather
  about: A slim mask that turns smoke, spores or seawater into an hour of air.
  kind: accessory
  tags: [apparel, handy]
  score: 2
  tier: 1

- name: Plasma Cutter
  about: A hissing violet flame that opens a bulkhead like a tin.
  score: 3
  tier: 1
  weight: 3

- name: Holo Projector
  about: Throws a life-sized double of you across the room.
  tags: [fragile]
  score: 4
  tier: 1

# Science fantasy: implants

- name: Embedded Translator
  about: A chip behind the ear that makes every language sound like home.
  tags: [implant]
  score: 3
  tier: 1
  weight: 0

- name: Neural Datajack
  aliases: [Datajack]
  about: A socket in the skull for talking to machines at the speed of thought.
  tags: [implant]
  score: 4
  tier: 2
  weight: 0

- name: Cyberoptics
  about: Machined eyes that zoom, record and see in the dark.
  tags: [implant]
  score: 5
  tier: 2
  weight: 0

- name: Subdermal Plating
  about: Flexible armour laid under the skin, where no guard can confiscate it.
  tags: [implant, durable]
  score: 6
  tier: 2
  weight: 0

# Science fantasy: weapons

- name: Pistol
  about: A plain slug-thrower that works on any world with a trigger finger.
  kind: weapon
  tags: [wield]
  score: 3
  tier: 1

- name: Energy Pistol
  about: A sidearm that fires white-hot bolts without a trace of recoil.
  kind: weapon
  tags: [wield]
  score: 4
  tier: 1

- name: Submachine Gun
  aliases: [SMG]
  about: Short, loud and able to empty itself in a breath.
  kind: weapon
  tags: [wield]
  score: 4
  tier: 1
  bulk: 1

- name: Energy Rifle
  about: A shoulder-fired beam that leaves glowing holes in cover.
  kind: weapon
  tags: [wield, two-handed]
  score: 5
  tier: 2
  bulk: 2

- name: Sniper Rifle
  about: A long barrel and a fine scope for ending things from a mile off.
  kind: weapon
  tags: [wield, two-handed, awkward]
  score: 5
  tier: 2
  bulk: 2

- name: Telescopic Blade
  about: A pocket-sized hilt that snaps out into a full sword.
  kind: weapon
  tags: [wield]
  score: 6
  tier: 2

- name: Machine Gun
  about: A belt-fed brute that holds a whole street by itself.
  kind: weapon
  tags: [wield, two-handed, awkward]
  score: 7
  tier: 2
  bulk: 2

- name: Stun Baton
  about: One crackling tap leaves a brawler twitching on the deck.
  kind: weapon
  tags: [wield]
  score: 2
  tier: 1

# Science fantasy: vehicles, which are never carried and so weigh nothing

- name: Speeder
  about: An engine with a saddle, skimming a yard above the dust.
  tags: [vehicle]
  score: 6
  tier: 2
  weight: 0

- name: Worn-Out Shuttle
  about: It still reaches orbit, provided somebody holds the hatch shut.
  tags: [vehicle]
  score: 6
  tier: 2
  weight: 0

- name: Shuttle
  about: A stubby ferry for hauling crew and cargo between ground and orbit.
  tags: [vehicle]
  score: 7
  tier: 3
  weight: 0

- name: Small Starship
  about: Four bunks, one hold and a drive that can reach another sun.
  tags: [vehicle]
  score: 7
  tier: 3
  weight: 0

- name: Medium Starship
  about: A home among the stars, with a galley, a sickbay and room for guns.
  tags: [vehicle]
  score: 8
  tier: 3
  weight: 0

# Junk: no use and no price, but it still weighs something

- name: Pot
  aliases: [Pots]
  about: A sooty pot with a hole just where the soup would go.
  kind: junk
  weight: 2

- name: Broken Tool
  aliases: [Broken Tools]
  about: A handle and a head that have parted company for good.
  kind: junk
  weight: 2

- name: Rock
  aliases: [Rocks]
  about: It fits the hand nicely and is otherwise a rock.
  kind: junk

- name: Odd Button
  about: A brass button from a coat that nobody remembers.
  kind: junk
  weight: 0

- name: Rusted Blade
  about: More rust than sword, and flaking by the hour.
  kind: junk
  weight: 5

- name: Crushed Breastplate
  about: Something very large sat on this, with luck after the owner had left.
  kind: junk
  bulk: 1
  weight: 10

# Special items, grade SS: only a GM gives these

- name: Yesterday in a Bottle
  about: Uncork it to undo the last minute; only you remember how things went the first time.
  kind: battle
  tags: [consumed, magic]
  special: SS

- name: The Doorwright's Last Chalk
  about: Draw a door on any wall and it opens for an hour into a room where you have once slept.
  tags: [consumed, magic]
  special: SS

- name: Seed of the Siege Oak
  about: Plant it and a hundred-foot oak erupts in one round, splitting whatever was built above it.
  kind: battle
  tags: [consumed, magic]
  special: SS

- name: Magpie's Due
  about: This black dagger steals with every cut, moving one small thing from your foe's pockets to yours.
  kind: weapon
  tags: [wield, jealous, magic]
  test: Melee
  passing: You choose what is stolen, and its owner does not notice until the fight is over.
  special: SS

- name: The Dowager's Fan
  about: Flutter it while you tell a lie, and one listener remembers having seen the thing happen.
  tags: [wield, jealous, magic]
  test: Deception
  passing: The false memory holds until dawn, and the listener will swear to it.
  special: SS

- name: Gloves of the Absent Guest
  about: These grey gloves let you reach through a foot of glass, wood or stone as though it were mist.
  kind: accessory
  tags: [apparel, jealous, magic]
  test: Stealth
  passing: Whatever you grasp comes back through with your hand, and no alarm stirs.
  special: SS

- name: Lantern of Spent Footsteps
  about: Its green flame lights up every footprint made nearby in the past week, and names who left each one.
  tags: [wield, magic, light]
  special: SS

- name: The Understudy's Coat
  about: Once a day it steps off your shoulders and plays you perfectly for an hour, somewhere that you are not.
  kind: armour
  tags: [apparel, magic, daily]
  uses: 1
  special: SS

# Special items, grade SSS

- name: The Ferryman's Refund
  about: Lay this coin on a grave and its occupant walks home alive and whole, however long they have been dead.
  tags: [consumed, healing, magic]
  special: SSS

- name: Candle of the Thirteenth Hour
  about: Light it and time stops for everyone but your party until it gutters out, one hour later.
  kind: battle
  tags: [consumed, magic]
  special: SSS

- name: Horizon's Edge
  about: This sword cuts anything that you can see, however far off, as though it stood within arm's reach.
  kind: weapon
  tags: [wield, jealous, magic]
  test: Melee
  passing: The cut stays open for a round, and you may step through it to your target.
  special: SSS

- name: Sceptre of the Drowned Queen
  about: Raise it and any water in sight obeys a one-word order, be it a teacup or a tide.
  kind: weapon
  tags: [wield, jealous, magic]
  test: Persuasion
  passing: The water keeps obeying until the next moonrise, even after you have gone.
  special: SSS

- name: The Cartographer's Regret
  about: Once a day, redraw a street, bridge or river on this map and the land shifts to agree by morning.
  tags: [magic, daily]
  uses: 1
  special: SSS

- name: Crook of the Storm Shepherd
  about: Once a day, whistle up a thunderstorm that follows you for an hour and strikes wherever the crook points.
  kind: weapon
  tags: [wield, magic, daily]
  uses: 1
  special: SSS
