#include "inspector/model/gltf/GltfChecks.h"

#include "inspector/model/gltf/ModelLimits.h"
#include "protocol/base/Error.h"
#include "protocol/base/Text.h"

#include <QByteArray>
#include <QtEndian>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace walkerscope::ui {
namespace {

/// Returns the JSON chunk of a .glb file.
std::string_view jsonChunkOf(std::string_view bytes)
{
    constexpr std::size_t fileHeader = 12;
    constexpr std::size_t chunkHeader = 8;
    const auto wordAt = [bytes](std::size_t offset) -> std::size_t {
        if (offset + 4 > bytes.size())
            throw Error("it is cut short");
        return qFromLittleEndian<quint32>(bytes.data() + offset);
    };
    if (wordAt(4) != 2)
        throw Error("it is not glTF 2.0");
    const std::size_t length = wordAt(8);
    if (length > bytes.size())
        throw Error(fmt::format("it is cut short: it has {} of its {} bytes", bytes.size(), length));
    std::size_t end = fileHeader + chunkHeader + wordAt(fileHeader);
    if (end < length)
        end += chunkHeader + wordAt(end);
    if (end > length)
        throw Error("it is cut short");
    return bytes.substr(fileHeader + chunkHeader, wordAt(fileHeader));
}

/// Bounds the memory and the stack that parsing takes.
void checkJsonSize(std::string_view text)
{
    std::size_t values = 0;
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char character = text[i];
        if (character == '"')
            inString = !inString;
        else if (inString)
            i += character == '\\' ? 1 : 0;
        else if (character == '[' || character == '{')
            ++depth;
        else if (character == ']' || character == '}')
            --depth;
        else if (character == ',')
            ++values;
        if (depth > modelLimits::jsonDepth || values > modelLimits::jsonValues)
            throw Error("its JSON is too large or too deeply nested");
    }
}

/// Returns the member of an object, or null, which has no items.
const nlohmann::json& memberOf(const nlohmann::json& object, const char* key)
{
    static const nlohmann::json none;
    return object.contains(key) ? object.at(key) : none;
}

void checkExtensions(const nlohmann::json& root)
{
    for (const std::string name : memberOf(root, "extensionsRequired")) {
        if (!name.starts_with("KHR_materials_") && name != "KHR_texture_transform" && name != "KHR_mesh_quantization" &&
            name != "KHR_lights_punctual")
            throw Error("it needs the extension " + inQuotes(name) + ", which is not supported; export it without");
    }
}

void checkFiles(const nlohmann::json& root)
{
    for (const char* list : {"buffers", "images"}) {
        for (const nlohmann::json& item : memberOf(root, list)) {
            if (const std::string uri = item.value("uri", ""); !uri.empty() && !uri.starts_with("data:"))
                requireInsideFolder(fileNameOfUri(uri));
        }
    }
    double bytes = 0;
    for (const nlohmann::json& buffer : memberOf(root, "buffers"))
        bytes += std::abs(buffer.value("byteLength", 0.0));
    if (bytes > modelLimits::bytes)
        throw Error(fmt::format("its buffers are over the limit of {} MiB", modelLimits::bytes >> 20));
}

void checkIndices(const nlohmann::json& root)
{
    const auto check = [&root](const nlohmann::json& index, const char* list) {
        if (!index.is_null() && (!index.is_number_unsigned() || index >= memberOf(root, list).size()))
            throw Error(fmt::format("it refers to one of its {} that does not exist", list));
    };
    const auto checkAccessors = [&check](const nlohmann::json& attributes) {
        for (const nlohmann::json& index : attributes)
            check(index, "accessors");
    };
    for (const nlohmann::json& accessor : memberOf(root, "accessors"))
        check(memberOf(accessor, "bufferView"), "bufferViews");
    for (const nlohmann::json& mesh : memberOf(root, "meshes")) {
        for (const nlohmann::json& primitive : memberOf(mesh, "primitives")) {
            check(memberOf(primitive, "indices"), "accessors");
            checkAccessors(memberOf(primitive, "attributes"));
            std::ranges::for_each(memberOf(primitive, "targets"), checkAccessors);
        }
    }
}

} // namespace

bool isGlb(std::string_view bytes)
{
    return bytes.starts_with("glTF");
}

void checkGltf(std::string_view bytes)
try {
    const std::string_view text = isGlb(bytes) ? jsonChunkOf(bytes) : bytes;
    checkJsonSize(text);
    const nlohmann::json root = nlohmann::json::parse(text);
    const nlohmann::json& version = memberOf(memberOf(root, "asset"), "version");
    if (!version.is_string() || !version.get<std::string>().starts_with("2."))
        throw Error("it is not glTF 2.0");
    checkExtensions(root);
    checkFiles(root);
    checkIndices(root);
} catch (const nlohmann::json::exception&) {
    throw Error("it is cut short, or is not a glTF file");
}

void requireInsideFolder(const std::string& name)
{
    std::string path = name;
    std::ranges::replace(path, '\\', '/');
    // A colon begins a drive's path or a URL.
    const bool isAbsolute = path.empty() || path.starts_with('/') || path.find(':') != std::string::npos;
    if (isAbsolute || path.find('\0') != std::string::npos || ('/' + path + '/').find("/../") != std::string::npos)
        throw Error("it refers to a file outside its folder");
}

std::string fileNameOfUri(const std::string& uri)
{
    return QByteArray::fromPercentEncoding(QByteArray::fromStdString(uri)).toStdString();
}

} // namespace walkerscope::ui
