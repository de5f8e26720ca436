#pragma once

#include "inspector/model/scene/Scene.h"
#include "inspector/views/viewport/FrameGraph.h"
#include "inspector/views/viewport/Materials.h"

namespace walkerscope::ui {

/// Draws users' models, with one call for each surface however many entities share it. A model's nodes belong to the
/// root entity, and are deleted once nothing else has the model.
class ModelBatches {
public:
    ModelBatches(Qt3DCore::QEntity* root, const FrameGraph& graph, const Materials& materials);

    /// Uploads the scene's models. Returns true if one is new, and so needs a frame to reach OpenGL.
    bool submit(const Scene& scene);

private:
    /// The batches of one model, either solid or as a ghost.
    struct Entry {
        std::weak_ptr<const MeshModel> model;
        bool isGhost;
        Qt3DCore::QEntity* node;
        std::vector<ShapeBatch> batches{};
        bool isInScene = false;
    };

    Entry& entryFor(const PlacedModel& placed);

    Qt3DCore::QEntity* m_root;
    const FrameGraph& m_graph;
    const Materials& m_materials;
    std::vector<Entry> m_entries;
};

} // namespace walkerscope::ui
