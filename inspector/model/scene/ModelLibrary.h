#pragma once

#include "inspector/model/Notices.h"
#include "inspector/model/gltf/ModelSet.h"
#include "inspector/model/jobs/Worker.h"

namespace walkerscope::ui {

/// A session's 3D models. They are read in the background, and a kind has its plain shape until then.
class ModelLibrary {
public:
    /// `changed` is called whenever other models come into use.
    ModelLibrary(Activity& activity, Notices& notices, std::function<void()> changed);

    /// Reads the models of the user's profile, even if they were read before.
    void useProfile(std::vector<ModelReference> references);
    void useBundle(ModelMembers members);
    /// Returns the model of a kind, which may be given in its stored form; null if it has none.
    MeshModelPtr find(std::string_view kind) const;
    const ModelSet& models() const { return m_models; }

private:
    void read();

    Notices& m_notices;
    std::function<void()> m_changed;
    std::vector<ModelReference> m_references;
    ModelMembers m_bundled;
    ModelSet m_models;
    QString m_complaint;
    Worker m_worker;
};

} // namespace walkerscope::ui
