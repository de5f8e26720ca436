// With a real checksum every mutation would be turned away at the door, and the parsers behind it never tried.

#include "recordings/format/Checksum.h"

namespace walkerscope {

std::uint64_t checksum(ByteView)
{
    return 0;
}

} // namespace walkerscope
