#include "inspector/views/panels/FindBar.h"

#include "inspector/analysis/checks/UnseenTexts.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"

#include <QAction>
#include <QHBoxLayout>
#include <QKeyEvent>

namespace walkerscope::ui {

FindBar::FindBar(Session& session, QAction* keepAsCheck)
    : m_session(session), m_edit(new ExpressionEdit(session, "findEdit")),
      m_selectedOnly(new QCheckBox("Selection only")), m_result(wrappedLabel({}))
{
    m_result->setObjectName("findResult");
    m_result->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_selectedOnly->setFocusPolicy(Qt::TabFocus);
    keepSpaceKey(*m_selectedOnly);
    m_edit->setAccessibleName("A condition to find, or a number to plot");
    m_selectedOnly->setToolTip("Only the selected entity, on the selected machine");
    m_edit->setPlaceholderText("body.height > 5, or distance(body.position, body.position on owner)");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 2, 10, 4);
    layout->addWidget(plainLabel("Find or plot", "title"));
    layout->addWidget(m_edit, 3);
    layout->addWidget(m_result, 2);
    layout->addWidget(m_selectedOnly);
    layout->addWidget(panelButton("Previous", "findPrevious", "", [this] { next(Direction::Backward); }));
    layout->addWidget(panelButton("Next", "findNext", "", [this] { next(Direction::Forward); }));
    layout->addWidget(panelButton("Plot", "findPlot", "", [this] { plot(); }));
    layout->addWidget(panelButton("Keep as a check…", "findKeep", "", [keepAsCheck] { keepAsCheck->trigger(); }));
    layout->addWidget(panelButton("Close", "findClose", "", [this] { dismiss(); }));
    connect(m_edit, &QLineEdit::returnPressed, this, &FindBar::search);
    connect(m_selectedOnly, &QCheckBox::toggled, this, &FindBar::search);
    session.onChange(Session::NewRecording, this, [this] {
        m_worker.cancel();
        showResult({});
    });
    hide();
}

void FindBar::open()
{
    show();
    m_edit->setFocus();
    m_edit->selectAll();
}

void FindBar::dismiss()
{
    m_worker.cancel();
    m_session.setMatches({});
    leaveField(*m_edit);
    hide();
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else
        QWidget::keyPressEvent(event);
}

void FindBar::showResult(const QString& text)
{
    m_result->setText(text);
    m_result->setToolTip(plainToolTip(text));
    setMistaken(*m_result, false);
}

std::optional<analysis::Expression> FindBar::read(bool asNumber)
try {
    analysis::Expression expression = analysis::parseExpression(m_edit->text().toStdString(), m_session.recording());
    if (asNumber && expression.op != analysis::Op::Field)
        analysis::requireNumber(expression);
    leaveField(*m_edit);
    return expression;
} catch (const analysis::ExpressionError& error) {
    showResult(qs(error.what()));
    setMistaken(*m_result, true);
    m_edit->pointAt(error);
    return std::nullopt;
}

void FindBar::plot()
{
    const auto expression = read(true);
    if (!expression)
        return;
    const bool isOfEntity = analysis::Evaluator(m_session.recording()).isFor(*expression, m_session.entity());
    const std::string entity = isOfEntity ? m_session.recording().entityName(m_session.entity()) : "";
    const std::vector<std::string> warnings = analysis::namesNeverRecorded(*expression, m_session.recording());
    m_session.addPlot({entity, m_edit->text().trimmed().toStdString()});
    if (!warnings.empty())
        showResult(qs(warnings.front()));
    else
        showResult(entity.empty() ? "Plotted." : qformat("Plotted for {}.", entity));
}

void FindBar::search()
{
    const auto condition = read(false);
    if (condition && condition->type != analysis::Type::Flag)
        plot();
    if (!condition || condition->type != analysis::Type::Flag)
        return;
    auto scope = analysis::SearchScope::everything(m_session.recording());
    if (m_selectedOnly->isChecked() && m_session.machine() >= 0)
        scope = {{m_session.machine()}, {m_session.entity()}};
    const std::shared_ptr<const Recording> recording = m_session.recording().twin();
    m_worker.start("Searching", [this, recording, condition = *condition, scope](const Progress& progress) {
        const std::vector<analysis::Match> matches = analysis::findMatches(*recording, condition, scope, progress);
        // "No matches" would mislead if a name is mistyped, so look for such names.
        std::vector<std::string> warnings;
        if (matches.empty()) {
            analysis::UnseenTexts unseen(condition);
            unseen.lookIn(*recording);
            warnings = analysis::namesNeverRecorded(condition, *recording);
            std::ranges::move(unseen.warnings(), std::back_inserter(warnings));
        }
        return [this, matches, warnings] {
            m_session.setMatches(matches);
            m_current.reset();
            goTo(Direction::Forward);
            if (!warnings.empty())
                showResult(qs("No matches: " + warnings.front()));
        };
    });
}

void FindBar::next(Direction direction)
{
    if (isHidden() || m_edit->text().isEmpty())
        open();
    else if (m_session.matches().empty() || m_edit->hasFocus())
        search();
    else
        goTo(direction);
}

void FindBar::goTo(Direction direction)
{
    const auto& matches = m_session.matches();
    if (matches.empty()) {
        showResult("No matches.");
        return;
    }
    const bool forward = direction == Direction::Forward;
    const auto firstOf = [](const analysis::Match& match) { return match.ticks.first; };
    std::size_t index = std::ranges::lower_bound(matches, m_session.playhead(), {}, firstOf) - matches.begin();
    if (m_current && *m_current < matches.size() && firstOf(matches[*m_current]) == m_session.playhead())
        index = *m_current + (forward ? 1 : 0);
    m_current = (index + (forward ? 0 : matches.size() - 1)) % matches.size();
    const analysis::Match match = matches[*m_current];
    m_session.select(match.entity);
    m_session.selectMachine(match.machine);
    m_session.seek(match.ticks.first);
    showResult(qformat("{} of {}: {} on {}, ticks {} to {}", *m_current + 1, matches.size(),
                       m_session.recording().entityName(match.entity),
                       m_session.recording().machines()[match.machine].name, match.ticks.first, match.ticks.last));
}

} // namespace walkerscope::ui
