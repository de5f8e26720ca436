#pragma once

#include "sim/enforce/run/Interpreter.h"

namespace walkerscope::sim::scripted {

/// The bits that RplSave or a codec has written.
struct Bits {
    /// One call of a writer.
    struct Part {
        std::size_t start;
        std::size_t length;
        std::string what; ///< Like "a float of 32 bits".
        enforce::Site site;
    };
    enum Bit : std::uint8_t { Zero, One, NotKnown };

    std::vector<Bit> bits{};
    std::vector<Part> parts{};
    std::string_view unknownSource{}; ///< The source of the bits that are not known.
    bool isIncomplete = false;        ///< The stream was passed to a call that the simulation lacks.
};

/// The engine's side of a ScriptBitWriter, ScriptBitReader, ScriptBitSerializer or SSnapSerializer.
struct BitStream : enforce::Attachment {
    Bits content;
    bool isReading = false;
    bool comparesParts = false; ///< Each read must match the write at its position.
    std::size_t position = 0;
    std::string mismatch; ///< The first read that did not match, in words.
    enforce::Site mismatchSite;
    enforce::Site writtenAt; ///< The write that the mismatch is about, if there is one.

    bool becomesUnknownInUnknownCalls() const override { return true; }
    std::size_t bytes() const override { return content.bits.size() + content.parts.size() * sizeof(Bits::Part); }
};

/// Returns a stream of that class. It reads `content` if that is given, and otherwise writes.
enforce::Ref makeStream(enforce::Interpreter& interpreter, std::string_view className, const Bits* content = nullptr);
/// Returns the bits that were written to the stream.
Bits contentOf(const enforce::Ref& stream);

} // namespace walkerscope::sim::scripted
