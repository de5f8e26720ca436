#include "app/window/dialogs/AttachDialog.h"

#include "app/window/shell/MainWindow.h"
#include "inspector/views/controls/Style.h"
#include "protocol/transport/Address.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace walkerscope::ui {

AttachDialog::AttachDialog(MainWindow& window)
    : FormDialog("attachDialog", "Attach", "Attach", &window), m_window(window), m_addresses(new QComboBox)
{
    QStringList offered = window.preferences().addresses() + QStringList{defaultAddress};
    offered.removeDuplicates();
    m_addresses->setObjectName("addresses");
    m_addresses->setAccessibleName("Addresses");
    m_addresses->setEditable(true);
    m_addresses->setCompleter(nullptr);
    m_addresses->addItems(offered);
    form().addRow(wrappedLabel("The game's address: a port, host:port or tcp://host:port. If each machine has its own, "
                               "put spaces between them."));
    form().addRow(m_addresses);
    form().addRow(button("Follow the Arma Reforger logs on this computer", "attachMyGameButton", [this] {
        m_window.openLater([] { return connectInput({}, {.logs = myGameLogs()}); });
        reject();
    }));
    m_addresses->setFocus();
    m_addresses->lineEdit()->selectAll();
}

void AttachDialog::submit()
{
    attachTo(m_window, m_addresses->currentText());
}

void attachTo(MainWindow& window, const QString& addresses)
{
    const QStringList words = addresses.split(QRegularExpression("[\\s,]+"), Qt::SkipEmptyParts);
    if (words.isEmpty())
        throw Error("Type an address.");
    std::vector<std::string> each;
    std::ranges::transform(words, std::back_inserter(each), &QString::toStdString);
    window.open(connectInput(each));
    window.preferences().addAddress(words.join(' '));
}

} // namespace walkerscope::ui
