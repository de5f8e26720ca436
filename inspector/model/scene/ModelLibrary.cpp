#include "inspector/model/scene/ModelLibrary.h"

#include "inspector/model/text/Strings.h"
#include "protocol/base/KindName.h"

#include <fmt/ranges.h>

namespace walkerscope::ui {

ModelLibrary::ModelLibrary(Activity& activity, Notices& notices, std::function<void()> changed)
    : m_notices(notices), m_changed(std::move(changed)), m_worker(activity)
{
    QObject::connect(&m_worker, &Worker::failed, &notices, &Notices::complain);
}

void ModelLibrary::useProfile(std::vector<ModelReference> references)
{
    if (references.empty() && m_references.empty())
        return;
    m_references = std::move(references);
    read();
}

void ModelLibrary::useBundle(ModelMembers members)
{
    if (members == m_bundled)
        return;
    m_bundled = std::move(members);
    read();
}

MeshModelPtr ModelLibrary::find(std::string_view kind) const
{
    const auto found = m_models.byKind.find(kindName(kind));
    return found == m_models.byKind.end() ? nullptr : found->second;
}

void ModelLibrary::read()
{
    m_worker.start("Reading models", [this, references = m_references, bundled = m_bundled](const Progress& progress) {
        return [this, models = ModelSet::read(references, bundled, progress)] {
            m_models = models;
            if (!m_complaint.isEmpty())
                m_notices.withdraw(m_complaint);
            m_complaint = qformat("{}", fmt::join(models.problems, "\n"));
            if (!m_complaint.isEmpty())
                m_notices.complain(m_complaint);
            m_changed();
        };
    });
}

} // namespace walkerscope::ui
