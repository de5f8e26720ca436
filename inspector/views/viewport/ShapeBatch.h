#pragma once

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

    void setMesh(const Mesh& mesh);
    void add(const Transform& transform, Vec3 size, const QColor& colour, std::array<float, 4> style);
    /// Uploads the added instances to the renderer, and clears the list.
    void submit();

private:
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
