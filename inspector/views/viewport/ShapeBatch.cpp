#include "inspector/views/viewport/ShapeBatch.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>

namespace walkerscope::ui {
namespace {

using Qt3DCore::QAttribute;

constexpr std::array instanceAttributes{"row0", "row1", "row2", "tint", "extra"};
constexpr std::size_t instanceFloats = 4 * instanceAttributes.size();

template <typename T>
QByteArray bytesOf(const std::vector<T>& items)
{
    return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size() * sizeof(T))};
}

} // namespace

ShapeBatch::ShapeBatch(Qt3DCore::QEntity* parent, const std::vector<VertexPart>& parts, std::size_t stride,
                       Qt3DRender::QMaterial* material, Qt3DRender::QLayer* layer)
    : m_entity(new Qt3DCore::QEntity(parent)), m_renderer(new Qt3DRender::QGeometryRenderer(m_entity))
{
    auto* geometry = new Qt3DCore::QGeometry(m_renderer);
    m_vertices = new Qt3DCore::QBuffer(geometry);
    m_indices = new Qt3DCore::QBuffer(geometry);
    m_instances = new Qt3DCore::QBuffer(geometry);
    m_instances->setUsage(Qt3DCore::QBuffer::DynamicDraw);

    for (const auto& [name, size, offset] : parts) {
        m_vertexAttributes.push_back(new QAttribute(m_vertices, name, QAttribute::Float, size, 0, offset, stride));
        geometry->addAttribute(m_vertexAttributes.back());
    }
    for (std::size_t i = 0; i < instanceAttributes.size(); ++i) {
        auto* attribute = new QAttribute(m_instances, instanceAttributes[i], QAttribute::Float, 4, 0,
                                         i * 4 * sizeof(float), instanceFloats * sizeof(float));
        attribute->setDivisor(1);
        geometry->addAttribute(attribute);
    }
    m_indexAttribute = new QAttribute(m_indices, QAttribute::UnsignedInt, 1, 0);
    m_indexAttribute->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(m_indexAttribute);

    m_renderer->setGeometry(geometry);
    m_entity->addComponent(m_renderer);
    m_entity->addComponent(material);
    m_entity->addComponent(layer);
    submit();
}

template <typename AnyMesh>
void ShapeBatch::upload(const AnyMesh& mesh)
{
    m_vertices->setData(bytesOf(mesh.vertices));
    m_indices->setData(bytesOf(mesh.indices));
    for (QAttribute* attribute : m_vertexAttributes)
        attribute->setCount(mesh.vertices.size());
    m_indexAttribute->setCount(mesh.indices.size());
}

ShapeBatch::ShapeBatch(Qt3DCore::QEntity* parent, const Mesh& mesh, Qt3DRender::QMaterial* material,
                       Qt3DRender::QLayer* layer)
    : ShapeBatch(parent,
                 {{"vertexPosition", 3, offsetof(Mesh::Vertex, position)},
                  {"vertexNormal", 3, offsetof(Mesh::Vertex, normal)},
                  {"vertexInset", 1, offsetof(Mesh::Vertex, inset)}},
                 sizeof(Mesh::Vertex), material, layer)
{
    upload(mesh);
}

ShapeBatch::ShapeBatch(Qt3DCore::QEntity* parent, const MeshModel::Surface& surface, Qt3DRender::QMaterial* material,
                       Qt3DRender::QLayer* layer)
    : ShapeBatch(parent,
                 {{"vertexPosition", 3, offsetof(MeshModel::Vertex, position)},
                  {"vertexNormal", 3, offsetof(MeshModel::Vertex, normal)},
                  {"vertexColour", 3, offsetof(MeshModel::Vertex, colour)},
                  {"vertexUv", 2, offsetof(MeshModel::Vertex, uv)}},
                 sizeof(MeshModel::Vertex), material, layer)
{
    upload(surface);
}

void ShapeBatch::setMesh(const Mesh& mesh)
{
    upload(mesh);
}

void ShapeBatch::add(const Transform& transform, Vec3 size, const QColor& colour, std::array<float, 4> style)
{
    const Vec3 x = transform.rotation * axisX * size.x;
    const Vec3 y = transform.rotation * axisY * size.y;
    const Vec3 z = transform.rotation * axisZ * size.z;
    for (const auto part : {&Vec3::x, &Vec3::y, &Vec3::z})
        m_added.insert(m_added.end(), {x.*part, y.*part, z.*part, transform.position.*part});
    m_added.insert(m_added.end(), {colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF()});
    m_added.insert(m_added.end(), style.begin(), style.end());
}

void ShapeBatch::submit()
{
    // An empty batch draws one instance of zero size, so that Qt 3D need not rebuild its commands.
    if (m_added.empty())
        m_added.resize(instanceFloats);
    m_instances->setData(bytesOf(m_added));
    m_renderer->setInstanceCount(static_cast<int>(m_added.size() / instanceFloats));
    m_added.clear();
}

} // namespace walkerscope::ui
