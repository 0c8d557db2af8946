"""Every tuned number of the engine. `python -m fewkeys_assets.recipe.refit` fits them again.

A `weight` is a share of the blend. A `half` is the count that earns half of that weight. A `cost`
is in nats. The costs of single mistakes are a table of their own, in `spelling.error_model`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Parameters:
    # P(what was typed | word), relative to typing it exactly
    name_in_lower_case: float = 0.25
    word_given_a_capital: float = 0.02
    accent_ignored: float = 0.01
    typed_in_full: float = 0.005
    """The space bar finishes such a word as quickly as a pick does."""

    possessive_share: float = 0.03
    """The probability of a possessive that no source has, as a share of its stem's."""
    elision_share: float = 0.1

    # The topics of the last words
    topic_exponent: float = 3.2
    topic_decay: float = 0.92
    topic_half: float = 2.5

    # The open document
    cache_unigram_weight: float = 0.07
    cache_unigram_half: float = 60.0
    cache_bigram_weight: float = 0.12
    cache_bigram_half: float = 1.5
    cache_trigram_weight: float = 0.25
    cache_trigram_half: float = 1.0
    document_weight: float = 0.02
    document_word_probability: float = 0.002

    # The profile
    profile_unigram_weight: float = 0.01
    profile_unigram_half: float = 50.0
    profile_bigram_weight: float = 0.2
    profile_trigram_weight: float = 0.3
    profile_fourgram_weight: float = 0.35
    profile_context_half: float = 4.0
    """For each different word that has followed the context."""
    profile_rescaling_exponent: float = 0.6
    profile_rescaling_pseudocount: float = 2.0

    # An index in the same language as a larger one
    own_index_weight: float = 0.15
    own_index_half: float = 2e6
    """Words read, for which its unigrams count half."""
    own_index_new_word: float = 0.5
    """How much its unigram counts, at least, for a word that the larger index lacks."""

    # An index in another language
    language_prior_cost: float = 4.0
    language_decay: float = 0.8
    language_unknown_word: float = 2e-7
    language_most_evidence: float = 5.0
    """Nats from one word, which may be a name or a quotation."""
    language_least_weight: float = 0.002
    """So that typed letters can always find the other language."""

    # Corrections
    typo_cost: float = 1.8
    """Of making any mistake at all."""
    typo_unfinished_cost: float = 3.0
    """Most mistakes are found in words that the person takes to be whole."""
    typo_two_letters_cost: float = 2.0
    typo_run_together_cost: float = 5.0
    typo_sound_bonus: float = 1.05
    """Nats, for beginning with the sounds that were typed, and again for having no others."""
    typo_rare_likelihood: float = 0.02
    """Rare words are searched only if one, mistyped with this probability, could come first."""
    typo_margin: float = 3.0
    """How much likelier a correction must be, to go before every word that fits the letters."""
    typo_unigram_bonus: float = 1.0
    """An unexpected word can be spelt out, but a misspelt one has only this chance."""
    typo_unigram_bonus_at_start: float = 8.0

    # P(unknown letters are meant as they stand) = probability * each_letter ** length
    new_word_probability: float = 1e-4
    new_word_each_letter: float = 0.15
    new_word_capital: float = 10.0
    # The same, for calling a finished word a misspelling
    misspelling_threshold: float = 1.5e-6
    misspelling_each_letter: float = 0.4
    misspelling_sound_bonus: float = 2.2
    misspelling_pair_lift: float = 20.0
    """How much likelier than by chance two words are, if they are typed with no space between."""
    misspelling_capital: float = 3000.0
    """The odds from which a long word is misspelt despite a capital, though it is near no name."""

    # Phrases
    phrase_least_step: float = 0.1
    phrase_sure_end: float = 0.7
    """The probability from which a phrase takes in the mark that ends its sentence."""
    phrase_margin_at_start: float = 2.2
    """How many times the last word's score a phrase needs, before a word's first letter."""
    phrase_overlooked: float = 0.02
    """How often a word that was on offer a letter ago is wanted all the same."""
    phrase_likely_step: float = 0.35
    """A phrase is looked for only if a next word this likely would earn the slot."""

    sentence_sure: float = 0.12
    """The probability from which the rest of one of the person's own sentences is offered."""

    # Boost
    boost_weight: float = 0.94
    boost_personal_lift: float = 0.5
    """How much it keeps of what the profile and own indexes add to a word."""
    boost_capitalised_in_sentence: float = 0.05
    boost_name_in_lower_case: float = 0.03
    boost_unknown_words: float = 1e-5
    """Their n-gram probability, behind a token that is no word itself."""
    boost_least_exponent: float = 0.35
    boost_most_exponent: float = 0.87
    """Its weight in the log-linear interpolation with a word's prior."""
    boost_half: float = 6.0
    """Characters read."""
    boost_sure_share: float = 0.8
    """A word of one token with such a share of that token's probability is not rescored."""
    boost_doubt: float = 0.3
    """How far a word's probability may fall when it is scored whole."""
    boost_least_stake: float = 0.1
    """The share of the candidates' probability that must be in doubt for a pass to be made."""
    boost_read_ahead: float = 0.25
    """The share from which a word is read in the same pass, for what may follow it."""
    boost_phrase_likely_step: float = 0.1
    """Likewise, unless the n-grams expect more. Each step costs a pass."""
    boost_phrase_go_on: float = 0.3
    """A phrase gets a pass for each further word while it has this share of the probability."""

    # Proofreading. A threshold is in nats: the log odds from which a real word is marked.
    check_threshold: float = 1.5
    check_confusion_cost: float = 3.0
    check_apostrophe_cost: float = 1.5
    check_possessive_cost: float = 4.0
    check_plural_cost: float = 1.0
    check_rarity_cost: float = 0.4
    """For each nat by which the rival is commoner: few slips make a rare word."""
    check_new_word_odds: float = 8.0
    """The log odds that a fix needs, if an unknown word may be a name or a new word."""
    check_slip_cost: float = 6.0
    check_short_slip_cost: float = 0.5
    """On top of that, for a word of three letters or fewer."""
    check_missing_space_cost: float = 5.0
    check_poor_spelling: float = -10.8
    """The mean log probability of a sentence's corrections, above which it is English after all."""
    check_extra_space_cost: float = 2.5
    check_doubled_word_cost: float = 4.0
    check_run_together_cost: float = 3.0
    """For a missing space that makes no word."""
    check_name_cost: float = 3.0
    """For leaving out a name's capital as well."""
    check_unknown: float = 1e-10
    """The probability of a word that does not exist."""
    check_least_for_boost: float = -3.0
    """The n-grams' log odds from which Boost is asked."""
    check_boost_weight: float = 0.7
    check_boost_threshold: float = -0.2
