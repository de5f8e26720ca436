#pragma once

// Helpers shared by the codec's files. Private to the protocol layer: no other header uses Cap'n Proto types.

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/codec/Codec.h"
#include "protocol/schema/CapnpOnClang.h"
#include "protocol/schema/frame.capnp.h"

#include <fmt/format.h>

namespace walkerscope::codec {

void write(schema::Frame::Builder out, const Frame& frame);
Frame read(schema::Frame::Reader in);

void write(schema::Header::Builder out, const Header& header);
Header read(schema::Header::Reader in);
void writeDeclarations(schema::Header::Builder out, const Declarations& declarations);
Declarations readDeclarations(schema::Header::Reader in);

void write(capnp::List<schema::NamedValue>::Builder out, const Values& values);
Values read(capnp::List<schema::NamedValue>::Reader in);

inline void write(schema::Vector::Builder out, Vec3 vector)
{
    out.setX(vector.x);
    out.setY(vector.y);
    out.setZ(vector.z);
}

inline Vec3 read(schema::Vector::Reader in)
{
    return {in.getX(), in.getY(), in.getZ()};
}

/// Wraps a string with its full length. Cap'n Proto's own conversion would stop at a zero byte.
inline capnp::Text::Reader textOf(const std::string& text)
{
    return {text.c_str(), text.size()};
}

inline std::string read(capnp::Text::Reader in)
{
    return validUtf8({in.begin(), in.size()});
}

/// Limits the total decoded size of a message's parts, which can be far larger than their encoded size.
class SizeBudget {
public:
    template <typename Part>
    Part charge(Part part)
    {
        checkLength(m_spent += footprint(part), limits::decodedBytes, "decoded bytes");
        return part;
    }

private:
    std::size_t m_spent = 0;
};

template <typename List, typename Convert>
auto readList(List list, const char* what, Convert convert, std::size_t limit = limits::listLength)
{
    checkLength(list.size(), limit, what);
    std::vector<decltype(convert(list[0]))> items;
    items.reserve(list.size());
    for (const auto item : list)
        items.push_back(convert(item));
    return items;
}

template <typename List, typename Item, typename Convert>
void writeList(List list, const std::vector<Item>& items, Convert convert)
{
    for (unsigned i = 0; i < items.size(); ++i)
        convert(list[i], items[i]);
}

inline void write(capnp::List<capnp::Text>::Builder out, const std::vector<std::string>& texts)
{
    for (unsigned i = 0; i < texts.size(); ++i)
        out.set(i, textOf(texts[i]));
}

inline std::vector<std::string> read(capnp::List<capnp::Text>::Reader in)
{
    return readList(in, "names", [](capnp::Text::Reader text) { return read(text); });
}

/// Converts a schema enum. An unknown value from a newer version becomes the first enumerant.
template <typename Enum, typename SchemaEnum>
Enum readEnum(SchemaEnum in, Enum last)
{
    return static_cast<Enum>(in) <= last ? static_cast<Enum>(in) : Enum{};
}

} // namespace walkerscope::codec
