#pragma once

#include "sim/enforce/syntax/Lexer.h"

#include <memory>

namespace walkerscope::enforce {

namespace limits {
inline constexpr std::size_t scriptBytes = std::size_t{16} << 20;
/// The deepest nesting of blocks, brackets, templates and chains of operators together.
inline constexpr int nesting = 500;
} // namespace limits

/// Parses a file's text. It accepts what the game's compiler does, such as a line without its
/// semicolon. It never throws for bad input: the result has the errors.
std::unique_ptr<Script> parseScript(std::string path, std::string_view text, const Defines& defines = {});

/// An empty script whose only error is the reason why it could not be read.
std::unique_ptr<Script> unreadableScript(std::string path, std::string reason);

} // namespace walkerscope::enforce
