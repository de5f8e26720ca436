#pragma once

#include "recordings/format/Records.h"

namespace walkerscope::test {

inline std::vector<Record> recordsOf(const Bytes& file, RecordKind kind)
{
    std::vector<Record> records;
    const auto storage = storageOf(file);
    RecordScanner scanner(*storage, preambleSize);
    while (auto record = scanner.next()) {
        if (record->kind == kind)
            records.push_back(std::move(*record));
    }
    return records;
}

inline Bytes withFlippedByte(Bytes bytes, std::size_t place)
{
    bytes.at(place) = static_cast<char>(~bytes.at(place));
    return bytes;
}

inline Bytes withoutEnding(const Bytes& file)
{
    return file.substr(0, recordsOf(file, RecordKind::Index).at(0).offset);
}

/// Passes on the first `successes` calls, close() among them. The next takes half its bytes and fails; any after
/// that succeed again, as when some space has been freed.
class FailingSink : public Sink {
public:
    FailingSink(std::unique_ptr<Sink> sink, int successes) : m_sink(std::move(sink)), m_successes(successes) {}

    void append(ByteView bytes) override
    {
        m_sink->append(m_successes == 0 ? bytes.substr(0, bytes.size() / 2) : bytes);
        count();
    }
    void close() override
    {
        count();
        m_sink->close();
    }

private:
    void count()
    {
        if (m_successes-- == 0)
            throw Error("the disk is full");
    }

    std::unique_ptr<Sink> m_sink;
    int m_successes;
};

} // namespace walkerscope::test
