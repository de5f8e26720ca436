#pragma once

#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The rows of the Findings panel: the findings of the run and of the lint, warnings about how far to trust them, the
/// notes, and a line about the checks.
class FindingItems : public RowList {
public:
    enum class Grouping { None, ByCheck, ByEntity, ByMachine };

    /// A longer list would not be useful. The timeline still marks all findings.
    static constexpr std::size_t mostListed = 1000;

    explicit FindingItems(Session& session);

    /// Lists only the findings that contain all the words.
    void setFilter(const QString& words);
    void setGrouping(Grouping grouping);
    /// Shows or hides the list of the checks that had nothing to judge.
    void toggleIdleChecks();
    void choose(int row) override;
    void activate(int row) override;
    Clicked clickedAt(int row) const override { return m_entries[row].clicked; }

private:
    struct Entry {
        Row row;
        Clicked clicked{};
        QString group{};              ///< The heading that the row is listed under, or that it is.
        bool foldsGroup = false;      ///< Whether a click folds `group`.
        bool foldsIdleChecks = false; ///< Whether a click calls toggleIdleChecks().
    };
    using Entries = std::vector<Entry>;

    void refresh();
    bool passesFilter(const Row& row) const;
    QString groupOf(const analysis::Finding& finding) const;
    /// Returns at most `mostListed` of the findings that pass the filter, and adds their full number to `passed`.
    Entries entriesOf(const std::vector<analysis::Finding>& findings, std::size_t& passed) const;
    Entries lintEntries() const;
    void addSummary(std::size_t passed);
    void addGrouped(Entries entries);
    void addWarnings();
    void addChecksLine();

    Session& m_session;
    Entries m_entries; ///< One for each row.
    QStringList m_words;
    Grouping m_grouping = Grouping::None;
    std::set<QString> m_foldedGroups;
    std::optional<LintFinding> m_chosenLint;
    std::vector<KnownFinding> m_known; ///< The known findings that the rows show.
    bool m_showsIdleChecks = false;
};

} // namespace walkerscope::ui
