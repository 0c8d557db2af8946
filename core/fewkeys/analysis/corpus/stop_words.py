"""English words that carry grammar rather than a subject. The list is model-written."""

_BY_KIND = {
    "determiners": "a an the this that these those each every either neither some any no all both "
    "few many much more most less least other another such own same several enough",
    "pronouns": "i me my mine myself you your yours yourself yourselves he him his himself she her "
    "hers herself it its itself we us our ours ourselves they them their theirs themselves one "
    "someone somebody something anyone anybody anything everyone everybody everything nobody "
    "nothing none",
    "question words": "who whom whose what which when where why how whether whatever whoever",
    "auxiliaries": "am is are was were be been being have has had having do does did doing done "
    "will would shall should can cannot could may might must ought",
    "prepositions": "about above across after against along among around as at before behind below "
    "beneath beside between beyond by down during except for from in inside into like near of off "
    "on onto out outside over per since through throughout to toward towards under until up upon "
    "via with within without",
    "conjunctions": "and but or nor so yet if unless because although though while whereas than",
    "adverbs": "not also just only even very too quite rather really then there here now again "
    "once ever never always often still already however therefore thus else well",
    "fillers": "oh ok okay yes yeah uh um hmm",
    "contractions": "i'm i've i'd i'll you're you've you'd you'll he's he'd he'll she's she'd "
    "she'll it's it'd it'll we're we've we'd we'll they're they've they'd they'll that's there's "
    "here's what's who's where's how's let's isn't aren't wasn't weren't haven't hasn't hadn't "
    "don't doesn't didn't won't wouldn't shan't shouldn't can't couldn't mustn't",
}

ENGLISH_STOP_WORDS = frozenset(" ".join(_BY_KIND.values()).split())
