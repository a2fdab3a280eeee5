"""Print what to read before a language's puzzles can be trusted.

python scripts/words_to_read.py es boards     its common words, the most often required first
python scripts/words_to_read.py es month 2027-01     the words of a month's puzzles
python scripts/words_to_read.py es missed     frequent words that were taken for English ones
"""

import sys
import textwrap
from collections import Counter

import wordgrid as wg

PUZZLES = 1000


def show(words):
    print(textwrap.fill(" ".join(words), 200))


def boards(language):
    puzzles = (wg.make_puzzle(language=language, seed=seed) for seed in range(PUZZLES))
    counts = Counter(word for puzzle in puzzles for word in puzzle.words)
    # No daily puzzle asks for a shorter word.
    common = [word for word in wg.Dictionary.for_language(language).common() if len(word) >= 4]
    show(sorted(common, key=lambda word: (-counts[word], len(word))))


def month(language, name):
    for day in range(1, 32):
        show([f"{day}:", *wg.make_puzzle(language=language, seed=f"{name}-{day:02}").words])


def missed(language):
    import wordfreq

    from wordgrid._languages.frequent import frequent_words

    counted = wg.Dictionary.for_language(language) & wordfreq.iter_wordlist(language[:2], "small")
    show(word for word in counted - frequent_words(language) if len(word) >= 3)


if __name__ == "__main__":
    language, job, *rest = sys.argv[1:]
    {"boards": boards, "month": month, "missed": missed}[job](language, *rest)
