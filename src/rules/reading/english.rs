//! The small words of English that go round an order, whatever the game. They are written as the keys
//! of `words`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::words::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It may stand anywhere, and changes nothing.
    Courtesy,
    Thanks,
    Greeting,
    /// Talk in which a verb is no verb: "well done".
    Idiom,
    /// It leads up to an order.
    Opener,
    /// It calls on those who are to obey.
    Address,
    /// It leads up to a verb or a piece: "have Tomoe rest", but not "I have Sakai".
    Causative,
    /// It follows an order.
    Closer,
    /// "I", before the verb.
    Person,
    /// "me" or "my men", anywhere.
    Myself,
    /// It stands between the subject and the verb. Before the subject it makes a question.
    Helper,
    /// As that, but it needs a verb after it.
    Being,
    /// It follows a subject: "1 and 2 both".
    Each,
    /// What follows replaces what came before.
    Correction,
    /// The same, before or after.
    Instead,
    Article,
    Possessive,
    /// It adorns a name.
    Epithet,
    /// It joins two orders, or two parts of one.
    Joint,
    /// What follows gives the reason for an order.
    Reason,
    /// It points at another sentence.
    Pointer,
    /// It leans on the order before: "2 goes there too".
    Likewise,
    Doubt(Doubt),
}

/// Why words that look like an order may be none. The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    Question,
    Condition,
    Negation,
    /// It is for another time.
    Later,
    /// It is a joke, a musing, or what someone else said.
    Talk,
    /// It leaves a choice open.
    Choice,
    /// Two orders of it cannot both stand.
    Conflict,
    /// Some of its words were not understood.
    Unknown,
}

const TABLE: &[(Role, &str)] = &[
    (
        Role::Courtesy,
        "boldly|bravely|proudly|valiantly|fiercely|gladly|happily|respectfully|humbly|forth|straight|\
         directly|definitely|officially|formally|forthwith|without delay|at 1st light|at sunrise|\
         at daybreak|this evening|this afternoon|for the moment|for this go|as usual|as agreed|no mercy|\
         no quarter|without mercy|if you could|if you will|if you would be so kind|when you can|\
         all of you|anyway|for sure|o7|\
         please|pls|plz|plox|pretty please|kindly|now|right now|for now|just|only|simply|today|tonight|\
         for today|for the day|all day|for the night|this turn|this round|this go|this time|this day|\
         for this turn|for this round|for the turn|for the round|for my turn|for my go|on my turn|\
         at once|asap|immediately|right away|straight away|at dawn|this morning|bot|gunbai|gm|ref|\
         referee|sir|maam|mate|my lord|my liege|sire|if you please|if possible|if you dont mind|\
         if i may|if that is ok|if thats ok|if thats okay|if thats alright|if you would|of course|\
         for glory|for honour|for honor|for victory|for the win|banzai|huzzah|hurrah|as planned",
    ),
    (
        Role::Thanks,
        "thank u|thanks again|thank you kindly|thnx|thanx|thks|tnx|danke|merci|gracias|arigato|\
         thanks|thank you|thank you very much|thank you so much|thanks a lot|thanks so much|\
         many thanks|thanks in advance|thx|ty|tyvm|tia|ta|cheers|much obliged|much appreciated|\
         regards|kind regards|best regards|best wishes|sincerely",
    ),
    (
        Role::Greeting,
        "hi|hello|hey|heya|hiya|yo|hi there|hello there|hey there|hi all|greetings|good morning|\
         morning|good day|good afternoon|good evening|evening|dear|hail|tal",
    ),
    (
        Role::Idiom,
        "well done|nicely done|well played|good game|gg|ggs|wp|gl|glhf|good luck|have fun|good move|\
         nice move|great move|good fight|nice fight|good night|goodnight|night|bye|goodbye|peace out|\
         see you|see ya|see you tomorrow|see you later|see you next turn|talk later|talk to you later|\
         take care|rest in peace|rip|no problem|no worries|no rush|np|got it|understood|noted|nice|\
         cool|great|awesome|perfect|oh shoot|ah shoot|get ready|be ready|wish me luck|fingers crossed",
    ),
    (
        Role::Opener,
        "put me down for|would you mind|can u|could u|my choice is|my choice|my decision is|my answer is|decision|\
         my turn|our turn|my go|for my order|for my move|for my action|for my 1st action|\
         for my 2nd action|1st action|2nd action|i order|i command|i say|very good|\
         let it be|so be it|okie|oki|alrighty|righto|uh|erm|anyways|enough talk|onward ,|\
         onwards ,|\
         ok|okay|k|kk|alright|all right|right|very well|fine|sure|yes|yeah|yep|yup|aye|so|well|oh|ah|\
         hm|hmm|um|1st|next|lastly|finally|also|meanwhile|after that|then|order|orders|my order|\
         my orders|our orders|my order is|my orders are|my move|my move is|my moves|my action|\
         my action is|action|orders for|order for|here are my orders|here is my order|heres my order|\
         these are my orders|as follows|i think i will|i think we will|think i will|\
         i guess i will|guess i will|i suppose i will|i reckon i will|\
         time to|its time to|it is time to|can you|could you|would you|go ahead and|go and|\
         launch an|launch a|make an|make a|order a|\
         order an|sound the|call a|take a|have a|do a|start a|begin the|get some|take some|\
         to arms|come on",
    ),
    (
        Role::Closer,
        "it is|for me|for us|then|too|as well|also|again|1st|next|a bit|for a bit|a while|for a while|\
         a little|for a day|for 1 day|a day|for a turn|for a round|it is then|\
         i guess|i suppose|we go|i go|we march|we ride|i said|1 more time|once more",
    ),
    (
        Role::Address,
        "men|lads|boys|guys|bro|dude|folks|friend|friends|my friend|my friends|brothers|my brothers|\
         comrades|soldiers|warriors|my warriors|sons|samurai|captain|commander|gentlemen",
    ),
    (Role::Causative, "have|tell|get|let|make|command|instruct|ask|send"),
    (Role::Person, "i|we|imma|ima|lets|let us|let me|lemme|id like to|id like"),
    (
        Role::Myself,
        "me|us|myself|ourselves|my army|our army|the army|my troops|our troops|the troops|my men|\
         our men|the men|my forces|our forces|my force|my squad|our squad|the squad|squad|my soldiers|\
         my warriors|our warriors|my guys|my character|my party|my host|my column|the column|\
         his men|her men|his troops|her troops|his army|her army|his warriors|her warriors|his squad|her squad",
    ),
    (
        Role::Helper,
        "will|shall|must|will be|shall be|would like to|would like|would love to|want to|wants to|\
         want|wanna|wish to|choose to|chooses to|decide to|have decided to|going to|gonna|\
         am going to|are going to|is going to|am gonna|are gonna|is gonna|is to|are to|try to|\
         attempt to|hereby|decided to|have chosen to|opt to|elect to|need to|needs to|has to|gotta|\
         start|starts|begin|begins|proceed to|will now",
    ),
    (Role::Each, "both|all|each"),
    (Role::Being, "am|are|is"),
    (
        Role::Correction,
        "no ,|no -|nah ,|nope ,|wait ,|wait -|no wait|wait no|actually no|i mean|i meant|oops|whoops|\
         sorry|correction|change of plan|change of plans|new plan|new order|new orders|update|changed my mind|i changed my mind|\
         i have changed my mind|on 2nd thought|on 2nd thoughts|make that|make it|change that to|\
         change it to|change to|change my order to|change my move to|switch to|change|\
         never mind|nevermind|nvm|i would rather|i would rather have|i would prefer",
    ),
    (Role::Instead, "instead|actually|after all"),
    (Role::Article, "the|a|an|that|those|some"),
    (
        Role::Epithet,
        "brave|bold|mighty|noble|loyal|faithful|trusty|valiant|glorious|good|dear|great|old|own|whole|\
         entire|damn|damned|cursed|wretched|vile|foul|cowardly|dog|traitor|nearby|lord|lady|sir|master",
    ),
    (Role::Possessive, "my|our"),
    (Role::Joint, "and|then|but|while|plus|n|so"),
    (
        Role::Reason,
        "because|since|cause|cos i|coz|as i|as we|so that|so i can|so we can|so i dont|in order to|\
         to get|to collect|to pick up|to meet|to see|to find|to look for|to recruit|to hire|to heal|\
         to recover|to visit|to scout|to grab|to be safe|to block|to cut off|to stop|to protect|to guard|\
         to defend|to hold|to garrison|to help|to reinforce|to cover|to gather|to regain|i need|we need|\
         i am hurt|i am wounded|i am injured|i am low|for the glory|for the honour|for the honor|\
         in the name of|death to|long live|glory to",
    ),
    (Role::Pointer, "this|that|these|it|following|above|below"),
    (Role::Likewise, "there|too|same|likewise|also|as well|respectively|follow|follows|ditto|them"),
    (
        Role::Doubt(Doubt::Question),
        "what|whats|where|wheres|why|how|hows|who|whos|whom|whose|which|should i|should we|can i|\
         can we|could i|could we|may i|shall i|shall we|do i|do we|did|does|do you|is it|is there|\
         is that|is this|are there|are you|am i|are we|will i|will we|would i|would it|when is|\
         when does|when do|when will|when can|whens|anyone",
    ),
    (
        Role::Doubt(Doubt::Condition),
        "if|unless|when|whenever|until|till|once|otherwise|else|provided|providing|in case|\
         as long as|so long as|as soon as|depending|assuming|suppose|supposing|after|before|except|\
         whether|only when|only if|should he|should she|should they|should it|were it|had i|given",
    ),
    (
        Role::Doubt(Doubt::Negation),
        "not|no|never|dont|do not|doesnt|does not|wont|will not|cant|cannot|shant|shouldnt|wouldnt|\
         mustnt|didnt|isnt|arent|aint|nor|neither|nope|nah|nobody|no 1|refuse to|avoid|instead of|\
         rather than|away from|without",
    ),
    (
        Role::Doubt(Doubt::Later),
        "tomorrow|later|yesterday|next turn|next round|next day|next time|next go|next week|last turn|\
         last round|last time|monday|tuesday|wednesday|thursday|friday|saturday|sunday|last game|eventually|someday|soon|yet|afterwards|earlier",
    ),
    (
        Role::Doubt(Doubt::Talk),
        "maybe|perhaps|might|probably|possibly|could|would|id|thinking|considering|thought|dream|dreamt|dreamed|pretend|sarcasm|yeah right|as if|wondering|wonder|\
         tempted|hope|wish|imagine|hypothetically|example|eg|draft|idea|ideas|option|options|\
         suggest|suggests|suggestion|said|says|told|wrote|typed|quote|lol|lmao|rofl|haha|hahaha|\
         hehe|xd|jk|kidding|joke|joking|psych|sike|test|testing|ignore|disregard|hold on|hang on|\
         hold up|wait a sec|wait a 2nd|wait a moment|wait a minute|wait up|1 sec|1 2nd|1 moment|\
         1 min|1 minute|1 mo|brb|let me think|go on|go ahead|give up",
    ),
    (Role::Doubt(Doubt::Choice), "or|either"),
];

type Phrases = HashMap<&'static str, Vec<(Vec<&'static str>, Role)>>;

/// By first word.
static PHRASES: LazyLock<Phrases> = LazyLock::new(|| {
    let mut all = Phrases::new();
    for (role, phrases) in TABLE {
        for phrase in phrases.split('|') {
            let words: Vec<&str> = phrase.split(' ').collect();
            all.entry(words[0]).or_default().push((words, *role));
        }
    }
    all
});

/// The phrases that these words start with, each with its number of words.
pub fn roles(words: &[Word]) -> impl Iterator<Item = (usize, Role)> {
    let phrases = words.first().and_then(|word| PHRASES.get(word.key.as_str()));
    let fits = move |phrase: &[&str]| {
        phrase.len() <= words.len() && phrase.iter().zip(words).all(|(it, word)| *it == word.key)
    };
    let fitting = phrases.into_iter().flatten().filter(move |(phrase, _)| fits(phrase));
    fitting.map(|(phrase, role)| (phrase.len(), *role))
}

/// Whether a word only links or points, as "of" and "them" do.
pub fn is_link(key: &str) -> bool {
    const LINKS: &str = "to of in on at by for from with as up out off it him her them you here there \
        back the a an my our his and is will just only all go going no";
    LINKS.split(' ').any(|link| link == key)
}

/// Whether a word is one of these by itself, or a link. It is then no part of a name.
pub fn is_small(key: &str) -> bool {
    let is_alone = |(phrase, role): &(Vec<&str>, Role)| {
        phrase.len() == 1 && !matches!(role, Role::Epithet | Role::Address | Role::Likewise)
    };
    PHRASES.get(key).into_iter().flatten().any(is_alone) || is_link(key)
}

/// Whether `key` is a verb's stem, or that with -s or -ing. The past tense tells, and does not order.
pub fn is_form_of(key: &str, stem: &str) -> bool {
    let has = |stem: &str, endings: &[&str]| {
        key.strip_prefix(stem).is_some_and(|it| endings.contains(&it))
    };
    let is_doubled = || {
        key.strip_prefix(stem)
            .and_then(|it| it.strip_suffix("ing"))
            .is_some_and(|letter| letter.len() == 1 && stem.ends_with(letter))
    };
    key == stem
        || stem.len() > 1
            && (has(stem, &["s", "es", "ing"])
                || is_doubled()
                || stem.strip_suffix('e').is_some_and(|stem| has(stem, &["ing"]))
                || stem.strip_suffix('y').is_some_and(|stem| has(stem, &["ies"])))
}
