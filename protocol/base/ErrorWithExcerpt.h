#pragma once

#include "protocol/base/Error.h"

namespace walkerscope {

/// An error with a source excerpt, which is shown on separate lines.
class ErrorWithExcerpt : public Error {
public:
    ErrorWithExcerpt(const std::string& message, const std::string& excerpt) : Error(message), m_excerpt(excerpt) {}
    const char* excerpt() const { return m_excerpt.what(); }

private:
    std::runtime_error m_excerpt; ///< Used as a string whose copy constructor cannot throw.
};

} // namespace walkerscope
