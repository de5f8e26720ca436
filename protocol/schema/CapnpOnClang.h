#pragma once

// Include this before any other Cap'n Proto header. Version 0.9 relies on the compiler to reverse these two operators,
// which C++20 forbids and Clang 16 and later reject. The fuzzers and clang-tidy use Clang.

#include <capnp/common.h>
#include <kj/string.h>

#if defined(__clang__) && __clang_major__ >= 16 && CAPNP_VERSION < 10000
namespace kj {

inline bool operator==(const char* left, const StringPtr& right)
{
    return right == StringPtr(left);
}

inline bool operator!=(const char* left, const StringPtr& right)
{
    return right != StringPtr(left);
}

} // namespace kj
#endif
