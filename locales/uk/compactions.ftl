verdict-failed = Це стиснення не вдалося: замість підсумку залишилася помилка.
verdict-empty = Після цього стиснення підсумок порожній.
verdict-cut-off = Підсумок цього стиснення обірвано.
verdict-hurt-broken = Агент порушив правило, втрачене під час цього стиснення.
verdict-hurt-repeated = Вам довелося повторити те, що було втрачено під час цього стиснення.
verdict-hurt-redone = Агент зробив роботу двічі, бо її результат було втрачено під час цього стиснення.
verdict-ignored-broken = Агент порушив правило, хоча воно в нього залишалося.
verdict-ignored-repeated = Вам довелося повторити сказане, хоча воно в агента залишалося.
verdict-ignored-redone = Агент зробив роботу двічі, хоча результат у нього залишався.
verdict-unreadable = Підсумок неможливо прочитати, тож невідомо, що в ньому збережено.
verdict-clear = Під час цього стиснення не втрачено нічого важливого.
verdict-mended = Усе втрачене під час цього стиснення повернуто або вже не потрібне.
verdict-partly-reviewed = Це стиснення перевірено не повністю.
verdict-not-reviewed = Це стиснення ще не перевірено.
verdict-still-missing = Агент досі не пам’ятає { $what }.
verdict-not-the-cause = Причина не в стисненні, тож пам’ятка не допоможе. Якщо правило має діяти й надалі, додайте його до { $file }.
verdict-other-language = Підсумок написано іншою мовою, ніж ваші повідомлення, тож порівняти їх може лише перевірка з ШІ.
verdict-words-found-nothing = Серед того, що не збереглося, немає нічого схожого на правило чи незавершене завдання. Точніше покаже перевірка за допомогою ШІ.
verdict-found-by-words = ctxscope порівняв ваші слова з підсумком. Перевірка за допомогою ШІ може знайти й інші важливі втрати.
verdict-reviews-unreadable = Не вдається прочитати збережені перевірки цієї сесії.
verdict-sample-review = Це навчальний приклад: перевірку в ньому вигадано, як і саму сесію.
verdict-reviewed-by = Перевірила модель ШІ { $model }. Показано лише цитати, які справді є в розмові.
verdict-reviewed = Перевірено з ШІ. Показано лише цитати, які справді є в розмові.
verdict-start-unseen = Найдавніші повідомлення не вмістилися в запит, тож ШІ їх не бачив.
verdict-thrown-out =
    { $n } { $n ->
        [one] цитату не вдалося знайти, тож її
        [few] цитати не вдалося знайти, тож їх
       *[other] цитат не вдалося знайти, тож їх
    } відкинуто.
verdict-end-unseen =
    Перевірка не охопила { $n } { $n ->
        [one] ваше останнє повідомлення
        [few] ваші останні повідомлення
       *[other] ваших останніх повідомлень
    }.
verdict-mattering =
    { $n } { $n ->
        [one] важливу річ
        [few] важливі речі
       *[other] важливих речей
    }
verdict-rules =
    { $n } { $n ->
        [one] ваше правило
        [few] ваші правила
       *[other] ваших правил
    }
verdict-tasks =
    { $n } { $n ->
        [one] незавершене завдання
        [few] незавершені завдання
       *[other] незавершених завдань
    }
verdict-files =
    { $n } { $n ->
        [one] файл
        [few] файли
       *[other] файлів
    } пам’яті
verdict-lost = Під час цього стиснення втрачено { $what }.
verdict-invented =
    У підсумку є { $n } { $n ->
        [one] вказівка, якої
        [few] вказівки, яких
       *[other] вказівок, яких
    } ви не давали.
verdict-sizes = У контексті було { $before } токенів, стало { $after } токенів.
verdict-size-before = Контекст містив { $before } токенів.
verdict-kept = { $n } збережено
verdict-cut = { $n } збережено частково
verdict-gone = { $n } забуто
verdict-unknown = { $n } неможливо порівняти за словами
verdict-messages =
    У контексті було { $n } { $n ->
        [one] ваше повідомлення
        [few] ваші повідомлення
       *[other] ваших повідомлень
    }: { $what }.
verdict-no-messages = Ваших повідомлень у первісному вигляді в ньому вже не було.
verdict-hook-added = Обробники (hooks) повернули { $size } токенів.
verdict-next-loss = До наступної втрати
verdict-review-again = Перевірити знову…
verdict-review = Перевірити за допомогою ШІ…
verdict-read-note = Переглянути пам’ятку…
verdict-review-tip = Перш ніж погодитися, ви побачите, що буде надіслано і скільки це коштує.
verdict-note-tip = Вставте пам’ятку в чат з агентом. Вона поверне йому те, чого в нього вже немає.
verdict-copy-note = Копіювати пам’ятку для чату з агентом
verdict-copy-line = Копіювати рядок для { $file }
verdict-make-last = Зробити правило постійним…
verdict-show-loss = Показати втрату

harm-you-said = Ви сказали
harm-agent-said = Агент сказав
harm-agent-did = Агент зробив
harm-still-had = В агента це залишалося.
harm-partly-kept = У підсумку це збережено лише частково.
harm-left-out = До підсумку це не потрапило.
harm-said-again = Ви повторили
harm-other-cause = Ще дещо пішло не так, але не через стиснення:
harm-title = Що пішло не так

followed-title = Що було потім
followed-files-again =
    Агент знову прочитав { $n } { $n ->
        [one] файл
        [few] файли
       *[other] файлів
    } · { $size } токенів
followed-agent-unprompted = Агент, доки ви ще нічого не написали
followed-ran-again = Запущено знову
followed-read-again = Прочитано знову, { $size } токенів
followed-language = Мова відповідей змінилася: { $old } → { $new }
followed-repeats = повторює сказане вами о { $time }
followed-redone = уже зроблено о { $time }
followed-against = усупереч сказаному вами о { $time }
followed-ran-before = він уже запускав це раніше
followed-unprompted = ще до вашого наступного повідомлення
followed-nothing = Після стиснення ви нічого не писали, а агент не зробив нічого, що важко скасувати.

loss-title = Втрати
loss-count =
    { $n } { $n ->
        [one] втрата
        [few] втрати
       *[other] втрат
    }
loss-broken = Втрачено, а потім порушено
loss-agent-said = Це сказав агент, і за перевіркою це важливо
loss-you-said = Це сказали ви, і за перевіркою це важливо
loss-task = Незавершене завдання
loss-rule = Ваше правило
loss-file = Файл пам’яті
loss-invented = Вказівка з підсумку, якої ви не давали
loss-still-applies = Це сказали ви, і це досі діє
loss-agent-still-applies = Це сказав агент, і це досі важливо
loss-dismissed = Ви позначили, що це вже не потрібно.
loss-back = Агент знову це має.
loss-dismiss-tip = Тоді це не вважатиметься втратою і не потрапить до пам’ятки.
loss-dismiss = Це вже не потрібно
loss-matters = Перевірка показала, що це важливо.
loss-task-lost = Втрачено незавершене завдання.
loss-rule-lost = Агент забув це правило.
loss-file-lost = Втрачено файл пам’яті.
loss-reason-tip = Це власна думка ШІ. ctxscope не може її перевірити й ніколи не додає до пам’ятки.
loss-found-in = Знайдено тут ({ $source }):
loss-said-later = Можливо, пізніше ви самі це скасували:
loss-agent-ran = О { $time } агент запустив
loss-put-back = повернуто
loss-no-protection = Це закріплено, але захист вимкнено, тож саме воно не повернеться
loss-never-said = Ви цього не казали.
loss-note-withdraws = Пам’ятка каже агентові не зважати на це.

compaction-more-text =
    {"["}ще { $n } { $n ->
        [one] символ
        [few] символи
       *[other] символів
    } у розмові]
compaction-your-messages = Ваші повідомлення
compaction-view-words = Розмова й підсумок
compaction-view-files = Файли й результати
compaction-view-memory = Інструкції
compaction-to-come = Коли набереться близько { $size } токенів, агент замінить розмову підсумком. Тут ви побачите, що збережено, а що пропущено.
compaction-largest-left-out = Найбільші забуті файли й результати
compaction-none-left-out = Наскільки відомо, тут нічого не пропущено.
compaction-zoom-for-more = Наблизьте, щоб побачити ще { $n }.
compaction-back-at = Агент знову отримав це в запиті { $n }.
compaction-skill-returns = Навичка повернеться, коли нею знову скористаються.
compaction-list-returns = Цей список повернеться, коли ви закриєте сесію в агенті й відкриєте її знову.
compaction-file-returns = Ця інструкція завантажиться знову, коли агент відкриє пов’язаний із нею файл.
compaction-no-memory = Тут у файлі сесії не згадано жодного файлу пам’яті чи навички
compaction-no-memory-hint = Деякі агенти завантажують { $file }, не записуючи цього, і після кожного стиснення завантажують його знову.
compaction-work-kept = Робота, збережена без змін: { $what }
compaction-files-put-back = Файли, які агент повернув: { $names }
compaction-files-named = Файли, від яких збережено лише назву: { $names }
compaction-memory = Файли пам’яті й навички: { $names }
compaction-files-lost =
    Втрачено { $n } { $n ->
        [one] файл
        [few] файли
       *[other] файлів
    }
compaction-setup = Вбудовані інструкції та інструменти агента
compaction-by-hook = Повернув обробник (hook)
compaction-by-note = Повернула ваша пам’ятка
compaction-you-after = Ви, після стиснення
compaction-message-kept = Ваше повідомлення, збережене без змін
compaction-reply-kept = Відповідь, збережена без змін
compaction-focus = Ви просили зберегти: { $focus }
compaction-encrypted = Підсумок зашифровано, тож відомий лише його розмір.
compaction-not-in-report = Цей текст не включено до звіту.
compaction-no-summary = У файлі сесії немає підсумку цього стиснення.
compaction-from-earlier = написано ще до попереднього стиснення
compaction-paste =
    вставлений текст, { $n } { $n ->
        [one] рядок
        [few] рядки
       *[other] рядків
    }
compaction-excerpt = уривок
compaction-tasks = Незавершене в списку завдань агента
compaction-memory-loaded = Файли пам’яті, завантажені агентом
compaction-before = Було
compaction-previous = Попереднє забуте речення
compaction-next = Наступне забуте речення
compaction-after = Стало
compaction-after-about = підсумок і все, що лишилося
compaction-stops =
    { $n } { $n ->
        [one] забутий уривок
        [few] забуті уривки
       *[other] забутих уривків
    }
compaction-stop = забутий уривок { $n } з { $all }
compaction-since-request = В останньому запиті перед стисненням було { $before } токенів. З тим, що додалося після нього, виходить { $size } токенів.
compaction-mostly = переважно { $fate }
compaction-bands = Дуги показують, куди потрапило речення. Смужка ліворуч — уся розмова, червоні крапки на ній — втрати.
compaction-calm = частково забуто, але агент на це вже відповів
compaction-strip-tip = Кожен відрізок — ваше повідомлення, а колір показує, що від нього лишилося. Червона крапка — втрата. Потягніть, щоб прокрутити.

notes-title = Пам’ятки для агента
notes-note = Що агент забув
notes-lines = Рядки для { $file }
notes-handover = Записка для нової сесії
notes-brief = Правила й завдання на час стиснення { $n }
notes-marks = Що нагадувати, а що ні
notes-unsay = Повідомити агентові, що ви цього не казали
notes-text = Пам’ятка
notes-nothing = Немає чого повертати
notes-size = { $size }. Паролі та ключі приховано. Вставте текст у чат з агентом.
notes-discard = Скасувати мої правки
notes-all = Вибрати все
notes-none = Зняти вибір
notes-too-long = Для цього забракло місця.
notes-no-marks = Поки нічого.
notes-pinned = Закріплено в цьому проєкті
notes-dismissed = Уже не потрібно в цій сесії
notes-your-message = Ваше повідомлення (рядок { $n } у файлі сесії)
