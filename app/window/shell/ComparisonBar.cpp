#include "app/window/shell/ComparisonBar.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/Style.h"

#include <QHBoxLayout>

namespace walkerscope::ui {

namespace {

QString comparisonTitle(const Session& session)
{
    const OtherRun& run = session.otherRun();
    QString title = "Compared with " + run.label.left(120);
    if (run.shift != 0)
        title += qformat(", {} {}", analysis::seconds(std::abs(run.shift), session.header().tickRate),
                         run.shift > 0 ? "later" : "earlier");
    return title + " (ghosts and dashed curves)";
}

} // namespace

ComparisonBar::ComparisonBar(Session& session)
{
    setObjectName("comparisonBar");
    const auto command = [&session](const QString& text, const char* buttonName, const char* commandName) {
        return button(text, buttonName, [&session, commandName] { emit session.commandWanted(commandName); });
    };
    QLabel* title = plainLabel({}, "title");
    QLabel* details = wrappedLabel({}, "");
    auto* words = new QVBoxLayout;
    words->setSpacing(1);
    for (QLabel* label : {title, details}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setWordWrap(label == details);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        words->addWidget(label);
    }
    QPushButton* first = command("First difference", "firstDifferenceButton", "firstDifference");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 10, 5);
    row->addLayout(words, 1);
    row->addWidget(first);
    row->addWidget(command("Align…", "alignButton", "align"));
    row->addWidget(command("Stop comparing", "stopComparingButton", "stopComparing"));
    session.onChange(Session::Comparison, this, [this, &session, title, details, first] {
        const OtherRun& run = session.otherRun();
        setVisible(run.recording != nullptr);
        if (!run.recording)
            return;
        const bool needsAligning = run.shift == 0 && !session.recording().hasScenario() &&
                                   run.recording->ticks().first != session.recording().ticks().first;
        const QStringList parts{run.findings, run.settings, run.outcome,
                                needsAligning ? "They began at different times, so align them." : ""};
        title->setText(comparisonTitle(session));
        details->setText(parts.join(' ').simplified().left(600));
        first->setEnabled(run.firstDifference.has_value());
        setAccessibleDescription(title->text() + '\n' + details->text());
    });
    hide();
}

} // namespace walkerscope::ui
