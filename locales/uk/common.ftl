common-items =
    { $n } { $n ->
        [one] елемент
        [few] елементи
       *[other] елементів
    }
common-compactions =
    { $n } { $n ->
        [one] стиснення
        [few] стиснення
       *[other] стиснень
    }
common-request = Запит { $n }
common-compaction = Стиснення { $n }
common-line = рядок { $n }
common-session = Сесія
common-branch = гілка Git { $name }
common-you = Ви
common-the-agent = Агент
common-agent = Агент
common-and = { $first } і { $last }
common-and-more = { $named } і ще { $n }
common-more = … і ще { $n }
common-more-after-list = і ще { $n }
common-close = Закрити
common-copied = Скопійовано.
common-saved-as = Збережено як { $path }
common-secrets-hidden =
    { $n } { $n ->
        [one] секрет
        [few] секрети
       *[other] секретів
    } приховано за позначкою { $mark }.
common-undated = Без дати
common-today = Сьогодні
common-yesterday = Учора
common-last-week = Останні 7 днів
common-minutes = { $m } хв
common-hours = { $h } год { $m } хв
common-days =
    { $n } { $n ->
        [one] день
        [few] дні
       *[other] днів
    }
common-seconds = { $n } с
common-show = Показати
common-folder-path = Повний шлях до папки
common-browse = Вибрати…
common-save = Зберегти
common-show-more = Показати ще (показано { $share })
common-unreadable = Це не вдалося прочитати
common-reading = Читання…
common-requests =
    { $n } { $n ->
        [one] запит
        [few] запити
       *[other] запитів
    }
common-tokens =
    { $size } { $n ->
        [one] токен
        [few] токени
       *[other] токенів
    }
common-cancel = Скасувати
common-total = Разом
common-copy = Копіювати
common-undo = Відмінити
common-save-as = Зберегти як…
common-n-of-all = { $n } з { $all }
common-copied-paste = Скопійовано. Тепер вставте це в чат з агентом.
common-show-in-conversation = Показати в розмові
common-filter = Фільтр
common-view = Вигляд
common-no-match = За цим фільтром нічого немає
common-number = { $n }
common-messages =
    { $n } { $n ->
        [one] повідомлення
        [few] повідомлення
       *[other] повідомлень
    }
common-previous = Назад
common-next = Далі
common-when = Коли
common-sessions =
    { $n } { $n ->
        [one] сесія
        [few] сесії
       *[other] сесій
    }
common-all-projects = Усі проєкти
common-this-project = Цей проєкт
common-settings = Налаштування
common-help = Довідка
common-make-change = Внести цю зміну
common-remove = Прибрати
common-done-with-copy = Готово. Попередню версію файлу збережено як { $path }.
common-done = Готово.
common-no-change = Нічого змінювати не треба.
common-unpin = Відкріпити
common-pin = Закріпити й нагадувати агентові
common-pinned = закріплено
common-pin-tip = Якщо захист увімкнено, закріплене речення повертається агентові після кожного стиснення в цьому проєкті.
common-untitled = Сесія без назви
common-unknown-folder = Невідома папка
common-reading-sessions = Читання сесій: { $done } з { $all }
common-looking-for-sessions = Пошук сесій…
common-change-in = Ось що зміниться в налаштуваннях агента, у файлі
common-dollars = ${ $whole },{ $cents }

language-english = англійська
language-russian = російська
language-ukrainian = українська
language-cyrillic = російська або українська
language-japanese = японська
language-chinese = китайська
language-korean = корейська
language-other = інша мова

primer-token = Токен
primer-token-meaning = Частина слова. Сторінка тексту — це близько 500 токенів. Усі розміри тут указано в токенах.
primer-context = Контекст
primer-context-meaning = Усе, що агент бачить одночасно: ваші повідомлення, свої відповіді та прочитані файли. Туди вміщується обмежена кількість токенів.
primer-compaction-meaning = Коли контекст заповнюється, агент замінює розмову коротким підсумком. Усе, що не потрапило до підсумку, він забуває.
primer-request = Запит
primer-request-meaning = Одне звернення до моделі ШІ. Агент робить запит на кожному кроці й щоразу надсилає весь контекст.
primer-session-meaning = Одна розмова з агентом. Агент зберігає її у файлі сесії.
primer-subagent-meaning = Помічник, якому агент доручає частину роботи.
primer-loss = Втрата
primer-loss-meaning = Щось важливе, чого немає в підсумку, наприклад правило. Неважливе втратою не вважається.
primer-note = Пам’ятка
primer-note-meaning = Текст, який нагадує агентові забуте. Його треба вставити в чат з агентом.
primer-memory-meaning = Файл з інструкціями (наприклад, CLAUDE.md), який агент читає сам.
primer-skill = Навичка
primer-skill-meaning = Інструкція для одного завдання. Агент завантажує її, коли вона потрібна.
primer-pin = Закріпити
primer-pin-meaning = Позначити своє речення. Якщо захист увімкнено, агентові нагадають його після кожного стиснення.

keys-back = Назад і вперед
keys-tab = Вибрати вкладку
keys-compaction = Попереднє й наступне стиснення
keys-missing = Наступне й попереднє забуте речення
keys-loss = Наступна втрата
keys-request = Попередній і наступний запит; із Shift — одразу на десять
keys-ends = Перший і останній запит
keys-zoom = Наблизити чи віддалити хронологію або показати всю сесію
keys-list = Рухатися списком
keys-filter = Фільтрувати елементи або шукати в розмові
keys-shape = Перемкнути між картою і таблицею
keys-escape = Закрити, зняти виділення або віддалити
keys-help = Показати це вікно допомоги
keys-title = Гарячі клавіші

size-thousands = { $n } тис.
size-millions = { $n } млн
