#pragma once

#include <stdexcept>

namespace walkerscope {

/// Bad input or a failed operation. The message is one line for the user, and names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An error with a source excerpt, which is shown on separate lines.
class ErrorWithExcerpt : public Error {
public:
    ErrorWithExcerpt(const std::string& message, const std::string& excerpt) : Error(message), m_excerpt(excerpt) {}
    const char* excerpt() const { return m_excerpt.what(); }

private:
    std::runtime_error m_excerpt; ///< Used as a string whose copy constructor cannot throw.
};

} // namespace walkerscope
