#include "app/window/proof/ModCheckPanel.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/RowView.h"
#include "recordings/store/NaturalOrder.h"

#include <QVBoxLayout>
#include <fmt/ranges.h>

namespace walkerscope::ui {

class ModCheckPanel::Rows : public RowList {
public:
    explicit Rows(ModCheckPanel& panel) : m_model(panel.m_model) { setParent(&panel); }

    void refresh()
    {
        m_rows.clear();
        m_actions.clear();
        const HuntResult& result = m_model.result();
        addProofs();
        addCases("Findings", result.found);
        addCases("Leads, which rest on a guess", result.leads);
        if (result.mod) {
            for (const auto& [file, line, message] : result.mod->unread)
                add({.title = qformat("{}:{} cannot be read", Path(file).filename().string(), line),
                     .detail = qs(message),
                     .tone = Row::Trouble});
            addClasses(*result.mod);
        }
        setRows(std::move(m_rows));
    }

    void choose(int) override {}

    void activate(int row) override
    {
        if (const std::function<void()> action = m_actions[row])
            action();
    }

private:
    void add(Row row, std::function<void()> action = {})
    {
        m_rows.push_back(std::move(row));
        m_actions.push_back(std::move(action));
    }

    void addProofs()
    {
        if (!m_model.proofs().empty())
            add({.title = "Since you saved", .tone = Row::Heading});
        for (const ModCheckModel::Proof& proof : m_model.proofs())
            add({.title = qformat("{}: {}", proof.isFixed ? "Fixed" : "Not proved", proof.found.subject),
                 .detail = qs(proof.reason),
                 .mark = proof.isFixed ? Row::Dot : Row::Note,
                 .colour = Theme::current().accent});
    }

    void addCases(const char* heading, const std::vector<FoundBug>& cases)
    {
        if (!cases.empty())
            add({.title = heading, .aside = QString::number(cases.size()), .tone = Row::Heading});
        for (const FoundBug& found : cases) {
            Row row{.title = qs(found.subject),
                    .mark = found.assumes.empty() ? markOf(found.finding.severity) : Row::Note};
            if (found.finding.message.empty()) {
                row.detail = qformat("{} · its case is being made…", found.finding.check);
                add(std::move(row));
                continue;
            }
            row.detail = qformat("{} · {}:{}", found.finding.check, Path(found.file).filename().string(), found.line);
            row.message =
                qs(found.finding.message + (found.assumes.empty() ? "" : " It assumes " + found.assumes + '.'));
            row.showsMessage = true;
            add(std::move(row), [this, found] { m_model.open(found); });
        }
    }

    static QString listed(const std::set<std::string>& texts)
    {
        constexpr std::size_t mostLines = 12;
        std::vector<std::string> lines(texts.begin(), texts.end());
        std::ranges::sort(lines, naturallyBefore);
        lines.resize(std::min(lines.size(), mostLines));
        return qformat("{}{}", fmt::join(lines, "\n"),
                       texts.size() > mostLines ? fmt::format("\nand {} more", texts.size() - mostLines) : "");
    }

    void addClasses(const ModReach& mod)
    {
        if (!mod.classes.empty())
            add({.title = "Replication statements reached",
                 .aside = qformat("{} of {}", mod.reached(), mod.statements()),
                 .tone = Row::Heading});
        for (const auto& [name, reach] : mod.classes) {
            Row row{.title = qs(name), .aside = qformat("{} of {}", reach.reached(), reach.statements)};
            if (reach.missed.empty()) {
                row.mark = Row::Dot;
                row.colour = Theme::current().accent;
                add(std::move(row));
                continue;
            }
            const bool isUnfolded = name == m_unfolded;
            row.mark = isUnfolded ? Row::Unfolded : Row::Folded;
            if (isUnfolded)
                row.sections = {{"Not reached", listed(reach.missed)},
                                {"Blocked by", reach.blockers.empty() ? noWayText : listed(reach.blockers)}};
            add(std::move(row), [this, next = isUnfolded ? "" : name] {
                m_unfolded = next;
                refresh();
            });
        }
    }

    static constexpr const char* noWayText =
        "No call that the game makes, with the values that were tried, leads there.";

    ModCheckModel& m_model;
    std::vector<Row> m_rows;
    std::vector<std::function<void()>> m_actions; ///< By row.
    std::string m_unfolded;
};

ModCheckPanel::ModCheckPanel(Session& session, ModCheckModel& model)
    : m_model(model), m_rows(new Rows(*this)), m_status(wrappedLabel({})),
      m_longer(button("Hunt for longer", "huntLonger", [&model] { model.start(true); })),
      m_cancel(button("Cancel", "cancelModHunt", [&model] { model.cancel(); })),
      m_files(button("Show files", "modHuntFiles", [&model] { model.showFiles(); })),
      m_game(button("Choose the game's scripts…", "modHuntGame",
                    [&session] { emit session.commandWanted("gameScripts"); }))
{
    m_status->setObjectName("modHuntStatus");
    auto* list = new RowView(session, *m_rows, RowView::Details::Wrapped, "modHuntList");
    list->setAccessibleName("What the hunt has found");

    auto* buttons = new QHBoxLayout;
    for (QPushButton* each : {m_longer, m_cancel, m_files})
        buttons->addWidget(each);
    buttons->addStretch();
    auto* head = new QVBoxLayout;
    head->setContentsMargins(12, 4, 12, 0);
    head->addWidget(m_status);
    head->addLayout(buttons);
    m_game->setToolTip("With your copy of the game's scripts, more of the mod can be run");
    head->addWidget(m_game, 0, Qt::AlignLeft);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(head);
    column->addWidget(list, 1);

    connect(&model, &ModCheckModel::changed, this, &ModCheckPanel::refresh);
    session.onChange(Session::Looks, this, [this] { refresh(); });
    refresh();
}

QString ModCheckPanel::statusText() const
{
    const HuntResult& result = m_model.result();
    const std::string found =
        result.found.empty() ? "No findings" : analysis::counted(std::ssize(result.found), "finding");
    const std::string runs = analysis::counted(static_cast<std::int64_t>(result.runs), "run");
    switch (m_model.status()) {
    case ModCheckModel::Status::NotStarted: return "A hunt runs a mod on a server and its clients. Open the mod first.";
    case ModCheckModel::Status::Proving: return "Trying each case with the saved scripts…";
    case ModCheckModel::Status::Hunting:
        return qformat("Running the mod on a server and four clients. {} so far…", found);
    case ModCheckModel::Status::Cancelled: return qformat("Cancelled. {} in {}.", found, runs);
    case ModCheckModel::Status::Done: break;
    }
    if (!result.mod || !result.mod->hasRunAny)
        return "Nothing was judged: no user action or replication statement of the mod could be run.";
    return qformat("{} in {}.{}", found, runs, result.found.empty() ? "" : " Click one to replay it.");
}

void ModCheckPanel::refresh()
{
    const bool isBusy =
        m_model.status() == ModCheckModel::Status::Proving || m_model.status() == ModCheckModel::Status::Hunting;
    m_status->setText(statusText());
    m_longer->setVisible(!isBusy && m_model.canStart());
    m_cancel->setVisible(isBusy);
    m_game->setVisible(m_model.lacksGame());
    m_files->setVisible(m_model.canStart() && m_model.result().found.size() + m_model.result().leads.size() > 0);
    m_rows->refresh();
}

} // namespace walkerscope::ui
