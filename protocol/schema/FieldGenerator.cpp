// Runs during the build. Reads state.capnp by reflection and writes Fields.h (typed handles and enums) and
// FieldRows.inc (the field table), so that no per-tick loop needs Cap'n Proto's dynamic API.

#include "protocol/schema/CapnpOnClang.h"
#include "protocol/schema/state.capnp.h"

#include <capnp/schema.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using SchemaField = capnp::StructSchema::Field;

/// A field's annotations. The members of a group inherit the group's.
struct Notes {
    std::string label;
    std::string unit;
    std::string doc;
    bool replicated = false;
};

struct TypeFacts {
    std::string cppType;
    std::string fieldType;
    unsigned bits = 0;
    bool isSigned = false;
};

std::string capitalised(std::string name)
{
    name.front() = static_cast<char>(std::toupper(name.front()));
    return name;
}

std::vector<SchemaField> inWrittenOrder(const capnp::StructSchema& schema)
{
    std::vector<SchemaField> fields;
    for (const auto field : schema.getFields())
        fields.push_back(field);
    std::ranges::sort(fields, {}, [](const SchemaField& field) { return field.getProto().getCodeOrder(); });
    return fields;
}

Notes notesOf(const SchemaField& field, Notes notes)
{
    notes.label = field.getProto().getName();
    for (const auto annotation : field.getProto().getAnnotations()) {
        // These ids are declared with the annotations in state.capnp.
        switch (annotation.getId()) {
        case 0xa1f0000000000001: notes.unit = annotation.getValue().getText(); break;
        case 0xa1f0000000000002: notes.doc = annotation.getValue().getText(); break;
        case 0xa1f0000000000003: notes.label = annotation.getValue().getText(); break;
        case 0xa1f0000000000004: notes.replicated = true; break;
        default: break;
        }
    }
    return notes;
}

/// Formats a field's description and unit as a line of documentation.
std::string commentFor(const Notes& notes)
{
    return fmt::format("/// {}{}\n", notes.doc, notes.unit.empty() ? "" : " [" + notes.unit + ']');
}

class Generator {
public:
    void addStruct(const capnp::StructSchema& schema, const std::string& scope)
    {
        m_scope = scope;
        for (const auto& group : inWrittenOrder(schema)) {
            const std::string name = group.getProto().getName();
            m_handles += fmt::format("namespace {} {{\n", name);
            for (const auto& member : inWrittenOrder(group.getType().asStruct()))
                addMember(member, name);
            m_handles += "}\n";
        }
    }

    std::string header() const
    {
        std::string enums;
        for (const auto& [name, text] : m_enums)
            enums += text;
        return fmt::format("// Generated from state.capnp: a handle for each field, for State::set().\n#pragma "
                           "once\n#include \"protocol/model/Field.h\"\n"
                           "#include <array>\n#include <string_view>\nnamespace walkerscope {{\n"
                           "/// The number of fields.\ninline constexpr FieldId builtinFieldCount = {};\n"
                           "/// The number of text fields.\ninline constexpr std::size_t textFieldCount = "
                           "{};\n{}namespace fields {{\n{}}}\n}}\n",
                           m_count, m_textCount, enums, m_handles);
    }

    const std::string& rows() const { return m_rows; }

private:
    void addMember(const SchemaField& member, const std::string& group)
    {
        const Notes notes = notesOf(member, {});
        const std::string path = group + "." + notes.label;
        if (!member.getProto().isGroup()) {
            const std::string handle = addLeaf(member, path, notes);
            m_handles += fmt::format("{}inline constexpr auto {} = {};\n", commentFor(notes), notes.label, handle);
            return;
        }
        std::vector<std::string> handles;
        std::string named;
        for (const auto& leaf : inWrittenOrder(member.getType().asStruct())) {
            const Notes leafNotes = notesOf(leaf, notes);
            handles.push_back(addLeaf(leaf, path + "." + leafNotes.label, leafNotes));
            if (leafNotes.label.size() > 1)
                named += fmt::format("{}inline constexpr auto {} = {};\n", commentFor(leafNotes), leafNotes.label,
                                     handles.back());
        }
        // Members named by axis or number become an array; members named by words become a namespace.
        if (!named.empty()) {
            m_handles += fmt::format("namespace {} {{\n{}}}\n", notes.label, named);
            return;
        }
        m_handles += fmt::format("{}inline constexpr std::array {}{{{}}};\n", commentFor(notes), notes.label,
                                 fmt::join(handles, ", "));
    }

    std::string addLeaf(const SchemaField& field, const std::string& path, const Notes& notes)
    {
        std::vector<std::string> enumerants;
        const TypeFacts type = factsOf(field.getType(), enumerants);
        const unsigned textSlot = field.getType().isText() ? m_textCount++ : 0;
        m_rows +=
            fmt::format("{{{{{}, \"{}\", FieldType::{}, FieldScope::{}, \"{}\", \"{}\", {{{}}}, {}}}, "
                        "{{{}, {}, {}, {}, {}}}}},\n",
                        m_count, path, type.fieldType, m_scope, notes.unit, notes.doc, fmt::join(enumerants, ", "),
                        notes.replicated, field.getProto().getOrdinal().getExplicit(),
                        field.getProto().getSlot().getOffset(), type.bits, type.isSigned, textSlot);
        if (field.getType().isText())
            return fmt::format("TextField{{{}, {}}}", m_count++, textSlot);
        return fmt::format("Field<{}>{{{}}}", type.cppType, m_count++);
    }

    TypeFacts factsOf(const capnp::Type& type, std::vector<std::string>& enumerants)
    {
        using Which = capnp::schema::Type;
        switch (type.which()) {
        case Which::BOOL: return {"bool", "Bool", 1};
        case Which::INT8: return {"std::int64_t", "Integer", 8, true};
        case Which::INT32: return {"std::int64_t", "Integer", 32, true};
        case Which::INT64: return {"std::int64_t", "Integer", 64, true};
        case Which::UINT8: return {"std::int64_t", "Integer", 8};
        case Which::UINT32: return {"std::int64_t", "Integer", 32};
        case Which::FLOAT32: return {"float", "Single", 32};
        case Which::TEXT: return {"", "Text"};
        case Which::ENUM: return {addEnum(type.asEnum(), enumerants), "Enum", 16};
        default: throw std::runtime_error("state.capnp uses a type that the field table does not know");
        }
    }

    std::string addEnum(const capnp::EnumSchema& schema, std::vector<std::string>& quotedNames)
    {
        std::string name = schema.getShortDisplayName();
        std::vector<std::string> constants;
        for (const auto enumerant : schema.getEnumerants()) {
            quotedNames.push_back(fmt::format("\"{}\"", enumerant.getProto().getName().cStr()));
            constants.push_back(capitalised(enumerant.getProto().getName()));
        }
        m_enums[name] =
            fmt::format("/// The values of the fields of this type.\nenum class {0} : std::uint16_t {{ {1} }};\n"
                        "/// Returns the name of a value, as logs and exports spell it.\n"
                        "constexpr const char* nameOf({0} value) {{\n"
                        "    constexpr std::array names{{{2}}};\n"
                        "    const auto index = static_cast<std::size_t>(value);\n"
                        "    return index < names.size() ? names[index] : \"?\";\n}}\n",
                        name, fmt::join(constants, ", "), fmt::join(quotedNames, ", "));
        return name;
    }

    std::map<std::string, std::string> m_enums;
    std::string m_scope;
    std::string m_handles;
    std::string m_rows;
    unsigned m_count = 0;
    unsigned m_textCount = 0;
};

void write(const std::string& path, const std::string& text)
{
    std::ofstream file(path);
    if (!(file << text << std::flush))
        throw std::runtime_error("cannot write " + path);
}

} // namespace

int main(int argc, char** argv)
try {
    if (argc != 2)
        throw std::runtime_error("usage: field-generator FOLDER");
    Generator generator;
    generator.addStruct(capnp::Schema::from<walkerscope::schema::WalkerState>(), "Entity");
    generator.addStruct(capnp::Schema::from<walkerscope::schema::MachineState>(), "Machine");
    write(std::string(argv[1]) + "/Fields.h", generator.header());
    write(std::string(argv[1]) + "/FieldRows.inc", generator.rows());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
