"""The content filter's list: English profanity, sexual slang and slurs. It is model-written.

Left out on purpose: the ordinary words of the body, health, identity and crime, which people need
at the doctor's or the police station; mild oaths ("darn", "hell"); and words whose everyday sense
is harmless ("balls", "screw", "cracker"), which are caught only in phrases.
"""

ROOTS = """
    arsehole asshat asshole asswipe bitch blowjob bollock cocksuck cumshot cunt dickhead dildo
    douchebag faggot fcuk fuck fukk fvck gangbang goddam handjob jizz nigga nigger phuck shit slut
    whore
"""
"""Offensive wherever they stand in a word, so that no compound needs listing."""

LOOK_ALIKES = """
    ashita bushite cushit kinoshita lipshitz matsushita mishit miyashita morishita niggard peshitta
    scunthorpe shitake shitamachi shitsu shittim shitzu snigger takeshita yamashita
"""
"""Harmless words, or their beginnings, that hold one of the roots."""

VERBS = """
    assbang bugger buttbang buttplug circlejerk crap cum deepthroat dryhump facesit fap felch
    fingerbang frig fuk gyp jackoff jerkoff muffdive piss queef shag shart sodomise sodomize
    titwank twat wank
"""
"""Listed with -s, -ed, -ing, -in, -er and -ers."""

NOUNS = """
    abo arse arselicker ass asscheek assclown assface asshead asskisser asslicker assmunch azz
    badass ballbag ballsack bastard battyboy beaner bellend beotch biatch bigass bimbo biotch
    blumpkin boner boob boobie boong bukkake bulldyke bumhole bunghole buttcheek buttface butthead
    butthole buttmunch buttwipe camboy cameljockey cameltoe camgirl candyass carpetmuncher cheapass
    chinaman chink chinky choad chode clit clunge cock cockhead cocktease cockwomble cooch coochie
    coolie coon cooter cornhole crapfest crapload crapstorm creampie cumbucket cumdump cumdumpster
    cumrag cumstain currymuncher dago darkey darkie darky dick dickbag dickface dickhole dicklicker
    dickpic dicksucker dickwad dickweed dilf dingleberry domme douche douchenozzle dumbass dyke fag
    fagot fatass femdom feminazi fleshlight footjob fudgepacker gilf gippo gloryhole golliwog gook
    greaseball gyppo halfbreed hardass hardon heeb homo honkey honkie honky hooker hussy hymie
    injun jackass jailbait jap jigaboo jiggaboo jiggerboo junglebunny kaffir kickass kike kinkster
    knobend knobhead kraut kyke ladyboy lameass lardass lezzer lezzie libtard milf minge mofo mong
    mongoloid muffdiver mulatto muzzie negress negroid niggar niglet nignog numbnut nutsack nympho
    orgy paedo paki pedo perv pickaninny pikey pisshead pisshole pisspig pisspot polack poofter
    poon poontang poopchute porchmonkey porn pornhound porno pornstar prick pricktease punani
    punanny punkass pussy pussylicker quim raghead redskin retard rimjob sambo sandmonkey schlong
    scumbag sexcam sextape shemale shirtlifter shylock skank slanteye slapper smartarse smartass
    sodomite spacker spaz spazz spic squaw strapon tard thot threesome tit titjob tittie titty
    tittysucker tosser tosspot towelhead trannie tranny troon turd twink upskirt vajayjay weirdass
    wetback whitey wigger wiseass wog wop yid zipperhead
"""
"""Listed with their plurals."""

WORDS = """
    ahegao anilingus arsed assed badassery bangbros barebacking bastardly bbw bdsm bestiality
    bollox brazzers buggery bullcrap busty buttsex chinamen crappier crappiest crappily crappiness
    crappy craptastic cunnilingus cybersex dagoes dammit damn damned damnit damns dicked dicking
    dickish dickless doggiestyle doggystyle dominatrix douchey douchy ecchi effing faggy fck fcked
    fckin fcking feck fecking fellatio ffs fisting fkin fking fkn fml fuc fucc fuq futanari fux
    goatse gtfo halfassed hentai hornier horniest horny humping jism juggs kinkier kinkiest kinky
    lesbo livesex lmfao lolicon nambla negro negroes negros nigg nigguh nymphomania nymphomaniac
    omfg onlyfans pedobear pegging pervy phonesex pissy poof poofs pornhub porny punany redtube
    retarded rimming sexting shat shota shotacon skanky smut smutty sodomy spazzed spazzing splooge
    spooge spunk stfu titted wanky wtf xhamster xnxx xvideos xxx yaoi yiff yiffy youporn zoophilia
"""
"""Listed only as they stand."""

PHRASES = """
    ball gag, ball sack, barely legal, batty boy, beat off, beat your meat, beating off,
    big knockers, blow job, blow your load, blue balls, blue waffle, booty call, bung hole,
    butt plug, camel jockey, camel toe, carpet muncher, circle jerk, cleveland steamer,
    curry muncher, deep throat, dirty sanchez, doggie style, doggy style, donkey punch,
    double penetration, dry hump, eat her out, eat me out, foot fetish, foot job, fudge packer,
    gang bang, get laid, girl on girl, girls gone wild, glory hole, go die, go to hell,
    golden shower, group sex, half breed, hand job, heil hitler, jack off, jacked off, jacking off,
    jacks off, jail bait, jerk off, jerked off, jerking off, jerks off, jungle bunny,
    kill yourself, lick my balls, make me come, money shot, muff diver, muff diving, nig nog,
    nut sack, phone sex, pillow biter, pole smoker, poop chute, porch monkey, rag head,
    reverse cowgirl, rim job, rub one out, rusty trombone, sand monkey, screw you, send nudes,
    shirt lifter, sieg heil, sit on my face, slant eye, sod off, suck me off, tea bagging,
    towel head, trailer trash, up yours, wet dream, white power, white trash, window licker
"""
"""Offensive although each of their words is harmless. Listed with a final -s too."""
