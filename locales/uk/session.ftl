session-not-understood = Стиснень не знайдено, але частину цієї сесії не вдалося розібрати.
session-not-compacted = У цій сесії стиснень не було.
session-compaction-failed =
    Агент { $n } { $n ->
        [one] раз
        [few] рази
       *[other] разів
    } пробував стиснути цю сесію, але не зміг.
session-tab-context = Контекст
session-tab-compactions = Стиснення
session-tab-conversation = Розмова
session-tab-checkup = Поради
session-tab-subagents = Субагенти
session-subagent-cost = Цей субагент використав { $peak } токенів у власному контексті й додав { $cost } до контексту основної сесії.
session-deleted-tip = Прочитане залишиться тут, доки ви не закриєте застосунок.
session-deleted = файл видалено
session-running-tip = Ця сесія триває, і дані тут оновлюються разом із нею.
session-running = триває
session-sample-tip = Цю сесію вигадано, щоб показати, що вміє ctxscope.
session-sample = Приклад
session-version = версія агента { $version }
session-not-whole = Прочитано не все
session-warnings =
    { $n } { $n ->
        [one] попередження
        [few] попередження
       *[other] попереджень
    }
session-fill-tip = Скільки токенів у контексті і скільки в нього вміщується.
session-of-unknown = токенів
session-of-then-compacted = з { $window } токенів, потім стиснуто
session-of = з { $window } токенів
session-now = Зараз
session-at-end = Наприкінці
session-warnings-title = Попередження під час читання цього файлу
session-rest-was-read = Решту файлу прочитано.
session-line = Рядок { $n }
session-holds-and-compacts = У контексті { $size } токенів. Агент стискає його, коли набирається близько { $line } токенів
session-fullness = Контекст заповнено на { $share }%
session-was-compacted = Сесію стиснуто.
session-see-what-now = Відкрийте «Що далі?» в ctxscope, щоб порівняти варіанти.
session-length = { $time } з паузами

limits-title = Розмір контексту для { $model }
limits-about = Ці два числа ctxscope визначає приблизно. Їх можна виправити для всіх сесій із цією моделлю. На роботу агента це не впливає.
limits-window = Скільки токенів уміщує контекст
limits-line = Поріг стиснення, у токенах
limits-invalid = Укажіть цілі числа від 1000. Друге не може бути більшим за перше.
limits-reset = Скинути

knows-held =
    Так. Це є в контексті, у { $n } { $n ->
        [one] місці
        [few] місцях
       *[other] місцях
    }.
knows-reworded = Мабуть, так. У контексті є щось подібне, але іншими словами.
knows-denied = Це є в контексті, але тільки після «ні» або «не».
knows-contradicted = Не пам’ятає. У контексті є схожі слова, але з іншим змістом.
knows-name-only = Залишилася тільки назва файлу. Його вміст зник із контексту { $when }.
knows-left = Ні. Це зникло з контексту { $when }.
knows-maybe-encrypted = Невідомо. Це зникло з контексту { $when }, але може бути в зашифрованому підсумку.
knows-maybe-translated = Невідомо. Ці слова зникли з контексту { $when }, а підсумок написано іншою мовою.
knows-later = Ще ні. Це з’явиться в сесії пізніше.
knows-never = Ні. У цій сесії про це не йшлося.
knows-at-compaction = під час стиснення { $n }
knows-at-clearing = тоді, коли агент прибрав старий вивід
knows-at-rewind = тоді, коли ви повернулися до одного з попередніх повідомлень
knows-at-model-switch = під час зміни моделі
knows-at-unknown = з невідомої причини
knows-now = Зараз
knows-before = До стиснення { $n }
knows-field = Чи пам’ятає агент…?
knows-in-context = у контексті
knows-tip = Введіть кілька слів, щоб дізнатися, чи пам’ятає їх агент.

timeline-title = Хронологія
timeline-messages-tip = Кожна риска під графіком — це одне ваше повідомлення.
timeline-messages = коли ви писали
timeline-by-request = За запитами
timeline-by-time-tip = Паузи понад 20 хвилин скорочено.
timeline-by-time = За часом
timeline-zoom-out = Віддалити
timeline-zoom-in = Наблизити
timeline-zoom-in-tip = Наблизити. Це можна зробити й коліщатком миші.
timeline-limit = поріг стиснення ≈ { $size }
timeline-and-more = { $label } та інше
timeline-request = запит { $n }
timeline-slider = Запит

subagents-about = Субагент — це помічник із власним контекстом. У контексті цієї сесії місце займають лише його завдання та звіт.
subagents-no-file = Файл його сесії не знайдено
subagents-other = Інше листування з агентами
subagents-task = Завдання
subagents-whole-session = Уся сесія
subagents-open = Відкрити його сесію
subagents-in-all = Додано токенів
subagents-at-request = З них лишилося в запиті № { $n }

conversation-dimmed = Блідим показано те, чого не було в контексті під час запиту № { $n }.
conversation-go-to-request = Перейти до запиту { $n }
conversation-everything = Усе
conversation-messages-only = Лише повідомлення
conversation-empty = Повідомлень немає
conversation-find = Знайти
conversation-find-label = Знайти в розмові
conversation-result = Результат
conversation-no-thoughts = Самих міркувань агент не записує.
conversation-failed = помилка
conversation-later = з’явилося після запиту { $n }
conversation-left = уже не в контексті
conversation-unlisted = ще { $n } у файлах і виводі

turn-edited = Змінено { $files }.
turn-ran = Запущено { $commands }.
turn-reply = Остання відповідь: «{ $reply }»
turn-ran-these = Запущено
turn-next = Потім ви сказали: «{ $text }»
turn-said-later = (Сказано пізніше: «{ $text }»)
