#include "inspector/model/gltf/GltfReader.h"

#include "inspector/model/gltf/GltfFile.h"
#include "inspector/model/gltf/ModelLimits.h"

#include <QMatrix4x4>
#include <QQuaternion>
#include <QRegularExpression>
#include <QTransform>
#include <fmt/format.h>

#include <numeric>

namespace walkerscope::ui {
namespace {

/// Whether the name is that of a collision shape or of a lower level of detail.
bool isHiddenNode(const std::string& name)
{
    static const QRegularExpression hidden("^(UCX|UBX|UTM|USP)_|_LOD0*[1-9]",
                                           QRegularExpression::CaseInsensitiveOption);
    return hidden.match(QString::fromStdString(name)).hasMatch();
}

QMatrix4x4 parentFromNode(const tinygltf::Node& node)
{
    QMatrix4x4 matrix;
    if (node.matrix.size() == 16) {
        std::ranges::copy(node.matrix, matrix.data());
        return matrix;
    }
    if (node.translation.size() == 3)
        matrix.translate(node.translation[0], node.translation[1], node.translation[2]);
    if (node.rotation.size() == 4)
        matrix.rotate(QQuaternion(node.rotation[3], node.rotation[0], node.rotation[1], node.rotation[2]).normalized());
    if (node.scale.size() == 3)
        matrix.scale(node.scale[0], node.scale[1], node.scale[2]);
    return matrix;
}

/// Returns what KHR_texture_transform does to texture coordinates.
QTransform uvTransformOf(const tinygltf::TextureInfo& texture)
{
    const auto found = texture.extensions.find("KHR_texture_transform");
    if (found == texture.extensions.end() || !found->second.IsObject())
        return {};
    const auto part = [&found](const char* key, int index, double usual) {
        const tinygltf::Value& pair = found->second.Get(key);
        return pair.ArrayLen() == 2 ? pair.Get(index).GetNumberAsDouble() : usual;
    };
    return QTransform()
        .translate(part("offset", 0, 0), part("offset", 1, 0))
        .rotateRadians(-found->second.Get("rotation").GetNumberAsDouble())
        .scale(part("scale", 0, 1), part("scale", 1, 1));
}

/// Returns which of a primitive's indices make its triangle with that number.
std::array<std::size_t, 3> cornersOf(int mode, std::size_t triangle)
{
    switch (mode) {
    case TINYGLTF_MODE_TRIANGLE_STRIP: return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    case TINYGLTF_MODE_TRIANGLE_FAN: return {triangle + 1, triangle + 2, 0};
    default: return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    }
}

Vec3 vec3Of(QVector3D vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

/// Flattens the nodes of a file into one surface for each texture.
class Flattener {
public:
    Flattener(GltfFile& file, const Progress& progress) : m_file(file), m_content(file.content()), m_progress(progress)
    {
    }

    MeshModel flatten(QMatrix4x4 entityFromFile)
    {
        // glTF is right-handed, with the model's right side toward -X.
        entityFromFile.scale(-1, 1, 1);
        std::vector<std::pair<int, QMatrix4x4>> waiting;
        for (const int root : gltfItem(m_content.scenes, std::max(m_content.defaultScene, 0), "scene").nodes)
            waiting.emplace_back(root, entityFromFile);
        std::vector<bool> visited(m_content.nodes.size());
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const int index = waiting[next].first;
            const tinygltf::Node& node = gltfItem(m_content.nodes, index, "node");
            if (visited[index])
                throw Error(fmt::format("node {} has more than one parent", index));
            visited[index] = true;
            if (isHiddenNode(node.name))
                continue;
            const QMatrix4x4 entityFromNode = waiting[next].second * parentFromNode(node);
            for (const int child : node.children)
                waiting.emplace_back(child, entityFromNode);
            if (node.mesh < 0)
                continue;
            for (const tinygltf::Primitive& primitive : gltfItem(m_content.meshes, node.mesh, "mesh").primitives) {
                m_progress.report(static_cast<double>(next) / static_cast<double>(visited.size()));
                addPrimitive(primitive, entityFromNode);
            }
        }
        if (m_model.surfaces.empty())
            throw Error("it has no visible triangles");
        return std::move(m_model);
    }

private:
    static void spend(std::size_t& spent, std::size_t amount, std::size_t limit, const char* what)
    {
        spent += amount;
        if (spent > limit)
            throw Error(fmt::format("it has more than the limit of {} {}", limit, what));
    }

    MeshModel::Surface& surfaceFor(const tinygltf::Material& material)
    {
        const int texture = material.pbrMetallicRoughness.baseColorTexture.index;
        const int image = texture < 0 ? -1 : gltfItem(m_content.textures, texture, "texture").source;
        // Blended surfaces would need sorting, so they are cut where they are mostly clear.
        const float cutoff = image < 0 || material.alphaMode == "OPAQUE" ? 0 : 0.5F;
        const auto [found, isNew] = m_surfaces.try_emplace({image, cutoff, material.doubleSided}, m_surfaces.size());
        if (isNew) {
            spend(m_textures, image < 0 ? 0 : 1, modelLimits::textures, "textures");
            m_model.surfaces.push_back(
                {{}, {}, image < 0 ? QImage() : m_file.image(image), cutoff, material.doubleSided});
        }
        return m_model.surfaces[found->second];
    }

    std::vector<MeshModel::Vertex> verticesOf(const tinygltf::Primitive& primitive, const tinygltf::Material& material,
                                              const QMatrix4x4& entityFromNode)
    {
        const std::vector<float> positions = m_file.numbers(primitive.attributes.at("POSITION"), 3);
        std::vector<MeshModel::Vertex> vertices(positions.size() / 3);
        const auto attribute = [&](const std::string& name, int width, float usual) {
            const auto found = primitive.attributes.find(name);
            std::vector<float> numbers = found == primitive.attributes.end()
                                             ? std::vector(vertices.size() * width, usual)
                                             : m_file.numbers(found->second, width);
            if (numbers.size() != vertices.size() * width)
                throw Error("a mesh has attributes of different lengths");
            return numbers;
        };
        const tinygltf::PbrMetallicRoughness& base = material.pbrMetallicRoughness;
        const std::vector<float> normals = attribute("NORMAL", 3, 0);
        const std::vector<float> colours = attribute("COLOR_0", 3, 1);
        const std::vector<float> uvs = attribute(fmt::format("TEXCOORD_{}", base.baseColorTexture.texCoord), 2, 0);
        const QTransform uvTransform = uvTransformOf(base.baseColorTexture);
        const QMatrix4x4 forNormals(entityFromNode.normalMatrix());
        const std::vector<double>& factor = base.baseColorFactor;
        const Vec3 tint = factor.size() < 3 ? Vec3{1, 1, 1} : vec3Of(QVector3D(factor[0], factor[1], factor[2]));
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const auto at = [i](const std::vector<float>& all) {
                return QVector3D(all[3 * i], all[3 * i + 1], all[3 * i + 2]);
            };
            const QPointF uv = uvTransform.map(QPointF(uvs[2 * i], uvs[2 * i + 1]));
            vertices[i] = {vec3Of(entityFromNode.map(at(positions))),
                           vec3Of(forNormals.mapVector(at(normals))).normalised(axisY),
                           vec3Of(at(colours)) * tint,
                           {static_cast<float>(uv.x()), static_cast<float>(uv.y())}};
            widenBounds(vertices[i].position);
        }
        return vertices;
    }

    void widenBounds(Vec3 point)
    {
        if (!point.isFinite() || point.length() > modelLimits::metres)
            throw Error(fmt::format("it has a vertex that is not within {} m of its origin", modelLimits::metres));
        for (const auto part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            m_model.low.*part = std::min(m_model.low.*part, point.*part);
            m_model.high.*part = std::max(m_model.high.*part, point.*part);
        }
    }

    /// Returns three indices for each triangle.
    std::vector<std::uint32_t> trianglesOf(const tinygltf::Primitive& primitive, std::size_t vertices, bool isMirrored)
    {
        std::vector<float> order(vertices);
        std::iota(order.begin(), order.end(), 0.0F);
        if (primitive.indices >= 0)
            order = m_file.numbers(primitive.indices, 1);
        const std::size_t count =
            primitive.mode == TINYGLTF_MODE_TRIANGLES ? order.size() / 3 : std::max<std::size_t>(order.size(), 2) - 2;
        spend(m_triangles, count, modelLimits::triangles, "triangles");
        std::vector<std::uint32_t> indices;
        for (std::size_t triangle = 0; triangle < count; ++triangle) {
            std::array corners = cornersOf(primitive.mode, triangle);
            if (isMirrored)
                std::swap(corners[1], corners[2]);
            for (const std::size_t corner : corners) {
                const bool exists = order[corner] >= 0 && order[corner] < static_cast<float>(vertices);
                if (!exists)
                    throw Error("a triangle uses a vertex that does not exist");
                indices.push_back(static_cast<std::uint32_t>(order[corner]));
            }
        }
        return indices;
    }

    /// Gives each triangle its own vertices, with the normal of its face.
    static void shadeFlat(std::vector<MeshModel::Vertex>& vertices, std::vector<std::uint32_t>& indices)
    {
        std::vector<MeshModel::Vertex> own;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto corner = [&](std::size_t number) { return vertices[indices[first + number]]; };
            const Vec3 normal =
                (corner(1).position - corner(0).position).cross(corner(2).position - corner(0).position);
            for (std::size_t number = 0; number < 3; ++number)
                own.emplace_back(corner(number)).normal = normal.normalised(axisY);
        }
        vertices = std::move(own);
        std::iota(indices.begin(), indices.end(), 0U);
    }

    void addPrimitive(const tinygltf::Primitive& primitive, const QMatrix4x4& entityFromNode)
    {
        spend(m_primitives, 1, modelLimits::primitives, "mesh primitives");
        const bool hasTriangles =
            primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
        if (!hasTriangles || !primitive.attributes.contains("POSITION"))
            return;
        static const tinygltf::Material plain;
        const tinygltf::Material& material =
            primitive.material < 0 ? plain : gltfItem(m_content.materials, primitive.material, "material");
        std::vector<MeshModel::Vertex> vertices = verticesOf(primitive, material, entityFromNode);
        std::vector<std::uint32_t> indices = trianglesOf(primitive, vertices.size(), entityFromNode.determinant() < 0);
        spend(m_vertices, vertices.size(), modelLimits::vertices, "vertices");
        if (indices.empty())
            return;
        if (!primitive.attributes.contains("NORMAL"))
            shadeFlat(vertices, indices);
        MeshModel::Surface& surface = surfaceFor(material);
        for (const std::uint32_t index : indices)
            surface.indices.push_back(index + surface.vertices.size());
        surface.vertices.insert(surface.vertices.end(), vertices.begin(), vertices.end());
    }

    GltfFile& m_file;
    const tinygltf::Model& m_content;
    const Progress& m_progress;
    MeshModel m_model{.low = Vec3{1, 1, 1} * modelLimits::metres, .high = Vec3{1, 1, 1} * -modelLimits::metres};
    /// The index of the surface for each image, cutoff and number of sides.
    std::map<std::tuple<int, float, bool>, std::size_t> m_surfaces;
    std::size_t m_primitives = 0;
    std::size_t m_vertices = 0;
    std::size_t m_triangles = 0;
    std::size_t m_textures = 0;
};

} // namespace

MeshModel readGltf(const ModelReference& reference, const Progress& progress)
{
    GltfFile file(readModelFile(reference.file, modelLimits::bytes), Path(absolute(reference.file).parent_path()));
    const auto& [x, y, z, w] = Quat::about(axisY, reference.rotation.y) * Quat::about(axisX, reference.rotation.x) *
                               Quat::about(axisZ, reference.rotation.z);
    QMatrix4x4 entityFromFile;
    entityFromFile.rotate(QQuaternion(w, x, y, z));
    entityFromFile.scale(reference.scale.x, reference.scale.y, reference.scale.z);
    return Flattener(file, progress).flatten(entityFromFile);
}

MeshModel parseGltf(const std::string& bytes, const Progress& progress)
{
    GltfFile file(bytes, std::nullopt);
    return Flattener(file, progress).flatten({});
}

} // namespace walkerscope::ui
