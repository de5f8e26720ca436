#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The findings, then the checks that could not run.
class FindingItems : public RowList {
public:
    /// Past so many, a list helps nobody; the timeline still marks them all.
    static constexpr std::size_t mostListed = 1000;

    explicit FindingItems(Session& session);

    void choose(int row) override;

private:
    void refresh();

    Session& m_session;
};

} // namespace walkerscope::ui
