#pragma once

// A recording's first record, and the two ways to its index.

#include "protocol/model/Header.h"
#include "recordings/format/Index.h"
#include "recordings/store/Files.h"
#include "recordings/store/Progress.h"

namespace walkerscope {

struct Opening {
    Header header;
    std::vector<FieldInfo> fields; ///< The table of the build that wrote it; a field's place is its column number.
    std::uint64_t end = 0;
    /// Compressed, since an hour's is megabytes of text that few readers want; empty for none. `header` lacks it.
    Bytes scenario{};
};

/// The preamble and the header record.
Bytes encodeOpening(const Header& header);
/// Throws Error; `name` is for its message.
Opening readOpening(const Storage& storage, const std::string& name);

/// The index record and the end record, for an index record at `offset`.
Bytes encodeEnding(const Index& index, std::uint64_t offset);
/// None if the file has no intact ending.
std::optional<Index> readEnding(const Storage& storage);

enum class Roots { Summaries, Chunks };

/// Reads every record and lists what is intact, with gaps for the chunks that are lost.
Index scanRecords(const Storage& storage, const Opening& opening, Roots roots, const Progress& progress = {});

} // namespace walkerscope
