#pragma once

#include "inspector/model/gltf/MeshModel.h"
#include "inspector/views/viewport/Meshes.h"
#include "protocol/base/Transform.h"

#include <QColor>

namespace Qt3DCore {
class QAttribute;
class QBuffer;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QGeometryRenderer;
class QLayer;
class QMaterial;
} // namespace Qt3DRender

namespace walkerscope::ui {

/// Instances of one mesh, drawn in one call. Its nodes belong to the parent entity.
class ShapeBatch {
public:
    ShapeBatch(Qt3DCore::QEntity* parent, const Mesh& mesh, Qt3DRender::QMaterial* material, Qt3DRender::QLayer* layer);
    ShapeBatch(Qt3DCore::QEntity* parent, const MeshModel::Surface& surface, Qt3DRender::QMaterial* material,
               Qt3DRender::QLayer* layer);

    void setMesh(const Mesh& mesh);
    void add(const Transform& transform, Vec3 size, const QColor& colour, std::array<float, 4> style);
    /// Uploads the added instances to the renderer, and clears the list.
    void submit();

private:
    /// One attribute of a vertex, made of floats.
    struct VertexPart {
        const char* name;
        unsigned floats;
        std::size_t offset;
    };

    ShapeBatch(Qt3DCore::QEntity* parent, const std::vector<VertexPart>& parts, std::size_t stride,
               Qt3DRender::QMaterial* material, Qt3DRender::QLayer* layer);
    template <typename AnyMesh>
    void upload(const AnyMesh& mesh);

    Qt3DCore::QEntity* m_entity;
    Qt3DRender::QGeometryRenderer* m_renderer;
    Qt3DCore::QBuffer* m_vertices;
    Qt3DCore::QBuffer* m_indices;
    Qt3DCore::QBuffer* m_instances;
    std::vector<Qt3DCore::QAttribute*> m_vertexAttributes;
    Qt3DCore::QAttribute* m_indexAttribute;
    std::vector<float> m_added;
};

} // namespace walkerscope::ui
