"""English words that are written for one another. The lists and the hints are model-written."""

from functools import cache

# A line is words that sound alike. Each is in brackets, in two words that show its meaning.
_HOMOPHONES = """
[their] house, over [there], [they're] late
[its] tail, [it's] raining
[your] turn, [you're] welcome
[to] town, [too] much, [two] cats
[whose] coat, [who's] there
[know] how, [no] thanks
[knew] it, [new] shoes
[hear] music, come [here]
[where] from, [wear] clothes, [were] going, [we're] late
sunny [weather], [whether] or
[which] one, wicked [witch]
turn [right], [write] letters
[by] train, [buy] food, [bye] now
[passed] exams, half [past]
[peace] treaty, one [piece]
school [principal], moral [principle]
[threw] it, walk [through]
[our] home, one [hour]
[for], [four] legs
deep [hole], [whole] day
next [week], feel [weak]
[wait] here, lose [weight]
[would] like, chop [wood]
[brake] pedal, tea [break]
[lead] pipe, [led] away
roast [meat], [meet] up
[one] more, [won] prizes
[plain] flour, by [plane]
[see] you, at [sea]
building [site], lose [sight], [cite] sources
[some], [sum] total
my [son], hot [sun]
dog's [tail], fairy [tale]
[waist] size, [waste] time
not [allowed], read [aloud]
[bare] feet, polar [bear]
notice [board], feel [bored]
sandy [desert], sweet [dessert]
leading [role], bread [roll]
[fair] play, bus [fare]
[steal] money, stainless [steel]
for [sale], [sail] away
[stationary] car, office [stationery]
[complement] it, kind [compliment]
[affect] you, side [effect]
[accept] it, all [except]
[practice] run, [practise] daily
plain [flour], pretty [flower]
[pair] up, ripe [pear]
back [pain], window [pane]
[heal] wounds, high [heel]
[mail] box, [male] voice
[made] tea, hotel [maid]
[main] road, lion's [mane]
[rain] falls, long [reign], free [rein]
[road] sign, [rode] bikes
[root] cause, bus [route]
have [seen], crime [scene]
[sent] letters, sweet [scent], one [cent]
[sore] throat, [soar] high
top [stair], [stare] at
[sweet] taste, hotel [suite]
[way] out, [weigh] flour
[blue] sky, wind [blew]
[dear] friend, wild [deer]
[die] young, hair [dye]
[feet] hurt, great [feat]
[great] idea, [grate] cheese
[grown] up, loud [groan]
[guest] room, [guessed] right
[heard] it, cattle [herd]
[higher] up, [hire] staff
good [morning], in [mourning]
last [night], brave [knight]
runny [nose], she [knows]
[patients] wait, have [patience]
[presents] given, your [presence]
[pray] together, easy [prey]
[read] books, [red] paint
[sell] it, prison [cell]
breakfast [cereal], [serial] number
of [course], [coarse] sand
town [council], legal [counsel]
[ate] lunch, [eight] legs
sandy [beach], [beech] tree
[been] there, baked [bean]
[caught] it, tennis [court]
[check] it, pay [cheque]
[missed] it, morning [mist]
[pause] here, cat's [paws]
[poor] thing, [pour] tea
[real] life, fishing [reel]
[seem] happy, split [seam]
kind [soul], [sole] survivor
[steak] dinner, at [stake]
[tide] turns, [tied] up
[toe] nail, [tow] truck
[warn] them, [worn] out
[be], honey [bee]
[not], tight [knot]
[so], [sew] buttons
[do], [due] date, morning [dew]
"""
# These sound or look nearly alike, or are one slip of grammar apart.
_CONFUSED = """
of/off/have then/than form/from lose/loose advice/advise quiet/quite know/now though/thought/through
are/our/or a/an an/and want/won't/wont choose/chose breath/breathe definitely/defiantly been/being
thing/think the/they as/has is/his wonder/wander later/latter personal/personnel college/collage
trial/trail angel/angle dairy/diary does/dose tired/tried who/how was/saw you/your were/was
whether/rather bought/brought life/live believe/belief safe/save woman/women man/men this/these
suppose/supposed use/used sense/since pain/paint except/expect very/vary there/three with/which
chance/change feel/fell/fill leave/live lose/loss quit/quite well/will sure/shore off/if
ill/i'll id/i'd lets/let's cant/can't well/we'll hell/he'll shell/she'll wed/we'd
"""


@cache
def _homophone_groups() -> list[dict[str, str]]:
    lines = (line.split(", ") for line in _HOMOPHONES.strip().splitlines())
    return [
        {_bracketed(hint): hint.replace("[", "").replace("]", "") for hint in line}
        for line in lines
    ]


@cache
def _hints() -> dict[str, str]:
    return {
        word: hint for group in _homophone_groups() for word, hint in group.items() if hint != word
    }


def hint(word: str) -> str:
    """Two words that tell this one from others that sound the same. Empty if there are none."""
    return _hints().get(word.lower().replace("’", "'"), "")


@cache
def confusion_sets() -> dict[str, set[str]]:
    """For a word in lower case, those that it may have been written for."""
    sets: dict[str, set[str]] = {}
    for group in *_homophone_groups(), *(each.split("/") for each in _CONFUSED.split()):
        for word in group:
            sets.setdefault(word, set()).update(other for other in group if other != word)
    return sets


def _bracketed(hint: str) -> str:
    return hint[hint.index("[") + 1 : hint.index("]")]
