#pragma once

#include "protocol/codec/Codec.h"

#include <zip.h>

namespace walkerscope::test {

/// Any zip, for the bundles that writeBundle() would never make.
inline Bytes zipOf(const std::vector<std::pair<std::string, Bytes>>& entries)
{
    zip_source_t* source = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t* archive = zip_open_from_source(source, ZIP_TRUNCATE, nullptr);
    zip_source_keep(source);
    for (const auto& [name, bytes] : entries)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_close(archive);
    zip_stat_t facts;
    zip_source_stat(source, &facts);
    Bytes zip(facts.size, '\0');
    zip_source_open(source);
    zip_source_read(source, zip.data(), zip.size());
    zip_source_free(source);
    return zip;
}

} // namespace walkerscope::test
