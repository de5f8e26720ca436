#pragma once

#include "sim/enforce/run/Interpreter.h"

namespace walkerscope::enforce {

/// What RplSave or a codec has written.
struct Bits {
    /// One call of a writer.
    struct Part {
        std::size_t start;
        std::size_t length;
        std::string what; ///< Like "a float of 32 bits".
        Site site;
    };
    enum Bit : std::uint8_t { Zero, One, NotKnown };

    std::vector<Bit> bits{};
    std::vector<Part> parts{};
    std::string_view unknownSource{}; ///< Of the bits that are not known.
    bool isIncomplete = false;        ///< A call that we lack has had the stream.
};

/// The engine's side of a ScriptBitWriter, ScriptBitReader, ScriptBitSerializer or SSnapSerializer.
struct BitStream : Attachment {
    Bits content;
    bool isReading = false;
    bool comparesParts = false; ///< Each read must be like the write at its place.
    std::size_t position = 0;
    std::string mismatch; ///< The first.
    Site mismatchSite;
    Site writtenAt; ///< Of the write that it is about, if there is one.

    std::size_t bytes() const override { return content.bits.size() + content.parts.size() * sizeof(Bits::Part); }
};

/// An object of that class, which writes; or with `content`, reads it.
Ref makeStream(Interpreter& interpreter, std::string_view className, const Bits* content = nullptr);
/// What has been written to it.
Bits contentOf(const Ref& stream);

} // namespace walkerscope::enforce
