#pragma once

namespace walkerscope {

/// Whether a byte of UTF-8 is any but the first of its letter.
constexpr bool continuesALetter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace walkerscope
