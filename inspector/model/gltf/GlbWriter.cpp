#include "inspector/model/gltf/GlbWriter.h"

#include <QBuffer>
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <bit>
#include <span>

namespace walkerscope::ui {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF stores numbers with their low byte first");

class GlbBuilder {
public:
    void addSurface(const MeshModel& model, MeshModel::Surface surface)
    {
        using Vertex = MeshModel::Vertex;
        // Back to glTF's right-handed frame.
        for (Vertex& vertex : surface.vertices) {
            vertex.position.x *= -1;
            vertex.normal.x *= -1;
        }
        for (std::size_t first = 0; first < surface.indices.size(); first += 3)
            std::swap(surface.indices[first + 1], surface.indices[first + 2]);

        const std::size_t view = addView(std::as_bytes(std::span(surface.vertices)));
        m_root["bufferViews"][view]["byteStride"] = sizeof(Vertex);
        const auto attribute = [&](const char* type, std::size_t offset) {
            return add("accessors", {{"bufferView", view},
                                     {"byteOffset", offset},
                                     {"componentType", TINYGLTF_COMPONENT_TYPE_FLOAT},
                                     {"type", type},
                                     {"count", surface.vertices.size()}});
        };
        const std::size_t positions = attribute("VEC3", offsetof(Vertex, position));
        m_root["accessors"][positions]["min"] = {-model.high.x, model.low.y, model.low.z};
        m_root["accessors"][positions]["max"] = {-model.low.x, model.high.y, model.high.z};
        const nlohmann::json attributes{{"POSITION", positions},
                                        {"NORMAL", attribute("VEC3", offsetof(Vertex, normal))},
                                        {"COLOR_0", attribute("VEC3", offsetof(Vertex, colour))},
                                        {"TEXCOORD_0", attribute("VEC2", offsetof(Vertex, uv))}};
        const std::size_t indices =
            add("accessors", {{"bufferView", addView(std::as_bytes(std::span(surface.indices)))},
                              {"componentType", TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
                              {"type", "SCALAR"},
                              {"count", surface.indices.size()}});
        m_primitives.push_back({{"attributes", attributes}, {"indices", indices}, {"material", addMaterial(surface)}});
    }

    std::string finish()
    {
        m_root["asset"]["version"] = "2.0";
        add("buffers", {{"byteLength", m_data.size()}});
        const std::size_t node = add("nodes", {{"mesh", add("meshes", {{"primitives", m_primitives}})}});
        m_root["scene"] = add("scenes", {{"nodes", nlohmann::json::array({node})}});
        std::string text = m_root.dump();
        text.resize(padded(text.size()), ' ');
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(m_data.size()) + std::string("BIN\0", 4) + m_data;
        constexpr std::size_t headerBytes = 12;
        return "glTF" + word(2) + word(headerBytes + chunks.size()) + chunks;
    }

private:
    static std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

    static std::string word(std::size_t value)
    {
        const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
        return {bytes.begin(), bytes.end()};
    }

    /// Appends to one of the file's lists, and returns the item's index.
    std::size_t add(const char* list, nlohmann::json item)
    {
        m_root[list].push_back(std::move(item));
        return m_root[list].size() - 1;
    }

    std::size_t addView(std::span<const std::byte> bytes)
    {
        const std::size_t offset = m_data.size();
        m_data.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        m_data.resize(padded(m_data.size()));
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    std::size_t addMaterial(const MeshModel::Surface& surface)
    {
        nlohmann::json material{{"doubleSided", surface.bothSides},
                                {"alphaMode", surface.alphaCutoff > 0 ? "MASK" : "OPAQUE"}};
        material["pbrMetallicRoughness"]["metallicFactor"] = 0;
        if (!surface.texture.isNull()) {
            QBuffer png;
            surface.texture.save(&png, "PNG");
            const std::size_t view = addView(std::as_bytes(std::span(png.data().constData(), png.data().size())));
            const std::size_t image = add("images", {{"bufferView", view}, {"mimeType", "image/png"}});
            material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = add("textures", {{"source", image}});
        }
        return add("materials", std::move(material));
    }

    nlohmann::json m_root;
    nlohmann::json m_primitives;
    std::string m_data;
};

} // namespace

std::string glbOf(const MeshModel& model)
{
    GlbBuilder builder;
    for (const MeshModel::Surface& surface : model.surfaces)
        builder.addSurface(model, surface);
    return builder.finish();
}

} // namespace walkerscope::ui
