#include "widgets/why/flip_card.h"

#include "core/base/text.h"
#include "widgets/debugger/playhead.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/why/value_slider.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace nerve::ui {
namespace {

// So that stepping on does not wait for a search that nobody will read.
constexpr int pauseMilliseconds = 120;

} // namespace

FlipCard::FlipCard(Playhead& playhead)
    : m_playhead(playhead), m_pause(new QTimer(this)), m_heading(plainLabel({}, "")), m_choice(new QComboBox),
      m_outcome(plainLabel({}, "muted")), m_slider(new ValueSlider), m_try(new QPushButton(tr("Try it and compare"))) {
    nameWidget(*this, "flipCard", tr("What would change it"));
    nameWidget(*m_choice, "flipChoice", tr("What to change"));
    nameWidget(*m_outcome, "flipOutcome", tr("What it would then do"));
    nameWidget(*m_slider, "flipSlider", tr("Its value from this tick on"));
    nameWidget(*m_try, "tryFlip", m_try->text());
    setTone(*this, "card");
    m_heading->setFont(textFont(12, QFont::DemiBold));
    m_choice->setFont(textFont(12));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_try->setFont(textFont(12));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 8);
    column->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{m_heading, m_choice, m_outcome, m_slider, m_try})
        column->addWidget(part);
    m_pause->setSingleShot(true);
    m_pause->setInterval(pauseMilliseconds);
    connect(m_pause, &QTimer::timeout, this, &FlipCard::tryNext);
    connect(m_choice, &QComboBox::activated, this, [this](int index) {
        m_wanted = m_flips[index].alteration;
        showCurrent();
    });
    connect(m_try, &QPushButton::clicked, this,
            [this] { m_playhead.alter(m_wanted = m_flips[m_choice->currentIndex()].alteration); });
    connect(m_slider, &ValueSlider::moved, this, [this](double value) {
        m_wanted = m_flips[m_choice->currentIndex()].alteration;
        m_wanted.tick = m_playhead.tick();
        m_wanted.value = formatNumber(value);
        m_outcome->setText(toQt(m_wanted.name + " = " + m_wanted.value));
        m_playhead.alter(m_wanted);
    });
    connect(m_slider, &QSlider::sliderReleased, this, [this] {
        if (m_explanation)
            search(m_explanation);
    });
    present();
}

void FlipCard::search(std::shared_ptr<const debug::Explanation> explanation) {
    m_explanation = std::move(explanation);
    m_tried = 0;
    m_found.clear();
    // Those of the last tick stay in sight meanwhile, as a card that comes and goes would make the panel jump.
    m_try->setEnabled(false);
    m_pause->stop();
    if (m_explanation && !m_slider->isSliderDown())
        m_pause->start();
    else if (!m_explanation)
        present();
}

void FlipCard::tryNext() {
    if (!isSearching())
        return present();
    const auto job = [explanation = m_explanation, lever = m_tried](RunWorker& worker) -> std::optional<debug::Flip> {
        debug::Recording* recording = worker.recording();
        const debug::Question& question = explanation->question;
        if (!recording || question.tick >= recording->reach() ||
            question.agent >= std::ssize(recording->info().entities))
            return std::nullopt;
        return debug::findFlip(recording->replay(), *explanation, explanation->levers[lever], true);
    };
    m_playhead.inspect(this, job,
                       [this, explanation = m_explanation, lever = m_tried](std::optional<debug::Flip> flip) {
                           if (explanation != m_explanation || lever != m_tried || m_pause->isActive())
                               return;
                           ++m_tried;
                           if (flip)
                               m_found.push_back(std::move(*flip));
                           tryNext();
                       });
}

void FlipCard::present() {
    if (m_slider->isSliderDown())
        return;
    m_flips = m_found;
    debug::sortFlips(m_flips);
    m_heading->setText(m_explanation && m_explanation->isAnsweredNodeIdle ? tr("What would make it run")
                                                                          : tr("What would change it"));
    m_choice->clear();
    for (const debug::Flip& flip : m_flips) {
        m_choice->addItem(toQt(flip.claim));
        if (flip.lever.name == m_wanted.name && flip.lever.agent == m_wanted.agent)
            m_choice->setCurrentIndex(m_choice->count() - 1);
    }
    m_choice->view()->setMinimumWidth(std::min(420, m_choice->view()->sizeHintForColumn(0) + 24));
    m_choice->setVisible(!m_flips.empty());
    m_try->setVisible(!m_flips.empty());
    m_try->setEnabled(true);
    showCurrent();
}

void FlipCard::showCurrent() {
    const debug::Flip* flip = m_flips.empty() ? nullptr : &m_flips[m_choice->currentIndex()];
    m_slider->setVisible(flip && flip->number);
    m_outcome->setText(
        flip            ? tr("Now %1. It would be: %2").arg(toQt(flip->lever.value.text), toQt(flip->decision.text()))
        : m_explanation ? tr("No single parameter or input that was tried.")
                        : tr("Pause to find out."));
    if (flip && flip->number)
        m_slider->present(*flip->lever.value.number, flip->number, flip->lever.least, flip->lever.most);
}

} // namespace nerve::ui
