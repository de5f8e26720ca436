#include "inspector/views/controls/PanelControls.h"

#include "inspector/views/controls/Style.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyle>
#include <QVBoxLayout>

namespace walkerscope::ui {
namespace {

class SpaceKeyKeeper : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
            return false;
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (event->type() == QEvent::ShortcutOverride && key == Qt::Key_Space) {
            event->accept();
            return true;
        }
        auto* pressed = qobject_cast<QAbstractButton*>(watched);
        if (!pressed || event->type() != QEvent::KeyPress || (key != Qt::Key_Return && key != Qt::Key_Enter))
            return false;
        pressed->click();
        return true;
    }
};

} // namespace

QAction* addCommand(QWidget& panel, const QString& name, const QString& text, const std::function<void()>& run)
{
    auto* action = new QAction(text, &panel);
    action->setObjectName(name);
    QObject::connect(action, &QAction::triggered, &panel, run);
    panel.addAction(action);
    return action;
}

QPushButton* panelButton(const QString& text, const QString& name, const char* role,
                         const std::function<void()>& onClick)
{
    QPushButton* made = button(text, qPrintable(name), onClick);
    made->setProperty("role", role);
    keepSpaceKey(*made);
    return made;
}

void keepSpaceKey(QWidget& control)
{
    control.installEventFilter(new SpaceKeyKeeper(&control));
}

void leaveField(QWidget& field)
{
    if (field.hasFocus())
        field.parentWidget()->setFocus();
}

void offerChoices(QComboBox& box, const QStringList& choices)
{
    if (box.property("choices") == choices)
        return;
    const QSignalBlocker blocker(box);
    const QString chosen = box.currentText();
    box.setProperty("choices", choices);
    box.clear();
    box.addItems(choices);
    box.setCurrentIndex(std::max<int>(0, choices.indexOf(chosen)));
}

void setMistaken(QWidget& widget, bool isMistake)
{
    if (widget.property("mistake").toBool() == isMistake)
        return;
    widget.setProperty("mistake", isMistake);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    widget.update();
}

void copyToClipboard(const QString& text)
{
    if (!text.isEmpty())
        QGuiApplication::clipboard()->setText(text);
}

std::function<void()> addEmptyHint(QAbstractItemView& view, const std::function<QString()>& textOf)
{
    QLabel* hint = wrappedLabel({});
    hint->setObjectName(view.objectName() + "Hint");
    hint->setAlignment(Qt::AlignTop);
    hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    (new QVBoxLayout(view.viewport()))->addWidget(hint);
    const QAbstractItemModel* model = view.model();
    auto update = [hint, model, textOf] {
        const bool isEmpty = model->rowCount() == 0;
        hint->setText(isEmpty ? textOf() : QString());
        hint->setVisible(isEmpty);
    };
    QObject::connect(model, &QAbstractItemModel::modelReset, hint, update);
    QObject::connect(model, &QAbstractItemModel::rowsInserted, hint, update);
    QObject::connect(model, &QAbstractItemModel::rowsRemoved, hint, update);
    update();
    return update;
}

bool showsFocus(const QWidget& widget)
{
    return widget.hasFocus() && widget.window()->testAttribute(Qt::WA_KeyboardFocusChange);
}

void paintFocusRing(QPainter& painter, const QRect& rect)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Theme::current().accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect.adjusted(0, 0, -1, -1));
    painter.restore();
}

} // namespace walkerscope::ui
