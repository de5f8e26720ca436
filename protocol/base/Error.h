#pragma once

#include <stdexcept>

namespace walkerscope {

/// Bad input or a failed operation. The message is one line for the user, and names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace walkerscope
