#include "inspector/model/jobs/Activity.h"

#include "inspector/model/jobs/Worker.h"

#include <algorithm>

namespace walkerscope::ui {

bool Activity::isBusy() const
{
    return std::ranges::any_of(m_workers, &Worker::isBusy);
}

Worker* Activity::awaited() const
{
    const auto found = std::ranges::find_if(
        m_workers, [](const Worker* worker) { return worker->isBusy() && !worker->label().isEmpty(); });
    return found == m_workers.end() ? nullptr : *found;
}

} // namespace walkerscope::ui
