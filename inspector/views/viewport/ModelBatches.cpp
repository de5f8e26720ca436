#include "inspector/views/viewport/ModelBatches.h"

#include "inspector/views/viewport/Shaders.h"

#include <QPainter>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QTexture>

namespace walkerscope::ui {
namespace {

class FixedTextureImage : public Qt3DRender::QPaintedTextureImage {
public:
    explicit FixedTextureImage(QImage image) : m_image(std::move(image)) { setSize(m_image.size()); }

protected:
    void paint(QPainter* painter) override
    {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(0, 0, m_image);
    }

private:
    QImage m_image;
};

Qt3DRender::QAbstractTexture* makeTexture(const QImage& image, Qt3DCore::QNode* parent)
{
    using namespace Qt3DRender;
    auto* texture = new QTexture2D(parent);
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(QAbstractTexture::LinearMipMapNearest);
    texture->setMagnificationFilter(QAbstractTexture::Linear);
    texture->setWrapMode(QTextureWrapMode(QTextureWrapMode::Repeat));
    texture->addTextureImage(new FixedTextureImage(image));
    return texture;
}

} // namespace

ModelBatches::ModelBatches(Qt3DCore::QEntity* root, const FrameGraph& graph, const Materials& materials)
    : m_root(root), m_graph(graph), m_materials(materials)
{
}

ModelBatches::Entry& ModelBatches::entryFor(const PlacedModel& placed)
{
    const bool isGhost = placed.ghost.isValid();
    for (Entry& entry : m_entries) {
        if (entry.isGhost == isGhost && entry.model.lock() == placed.model)
            return entry;
    }
    Entry& entry = m_entries.emplace_back(Entry{placed.model, isGhost, new Qt3DCore::QEntity(m_root)});
    for (const MeshModel::Surface& surface : placed.model->surfaces) {
        const bool isTextured = !isGhost && !surface.texture.isNull();
        Qt3DRender::QMaterial* material =
            m_materials.make({.shader = isGhost ? clearShader : modelShader,
                              .clear = isGhost,
                              .bothSides = surface.bothSides,
                              .defines = isTextured ? "#define MODEL\n#define TEXTURED\n" : "#define MODEL\n"},
                             entry.node);
        if (isTextured) {
            material->addParameter(new Qt3DRender::QParameter("image", makeTexture(surface.texture, material)));
            material->addParameter(new Qt3DRender::QParameter("alphaCutoff", surface.alphaCutoff));
        }
        entry.batches.emplace_back(entry.node, surface, material,
                                   m_graph.layer(isGhost ? FrameGraph::Clear : FrameGraph::Opaque));
    }
    return entry;
}

bool ModelBatches::submit(const Scene& scene)
{
    std::erase_if(m_entries, [](const Entry& entry) {
        const bool isGone = entry.model.expired();
        if (isGone)
            delete entry.node;
        return isGone;
    });
    const std::size_t known = m_entries.size();
    for (const PlacedModel& placed : scene.models) {
        Entry& entry = entryFor(placed);
        entry.isInScene = true;
        const QColor tint = entry.isGhost ? placed.ghost : QColor::fromRgbF(placed.shade, placed.shade, placed.shade);
        for (ShapeBatch& batch : entry.batches)
            batch.add({placed.transform.position - scene.projection.eye(), placed.transform.rotation}, {1, 1, 1}, tint,
                      {1});
    }
    for (Entry& entry : m_entries) {
        entry.node->setEnabled(std::exchange(entry.isInScene, false));
        std::ranges::for_each(entry.batches, &ShapeBatch::submit);
    }
    return m_entries.size() > known;
}

} // namespace walkerscope::ui
