#pragma once

#include "sim/enforce/syntax/Tree.h"

#include <set>
#include <utility>

namespace walkerscope::enforce {

/// The names for which #ifdef holds.
using Defines = std::set<std::string, std::less<>>;

struct Token {
    enum Kind : std::uint8_t {
        Word,
        Integer,
        Float,
        String,      ///< Its text has the quotes.
        Punctuation, ///< Each > is a token of its own, since two may close two templates.
        End,
    };

    std::string_view text;
    Kind kind = End;
    bool startsLine = false;
};

/// Returns the tokens that the preprocessor keeps, and an End. It fills in the script's lines, and adds its errors.
std::vector<Token> tokenise(Script& script, const Defines& defines);

} // namespace walkerscope::enforce
