start-tagline = Дізнайтеся, що ваш агент пам’ятає, а що забуває, коли стискає довгу розмову.
start-open-folder = Відкрити папку проєкту…
start-open-file = Відкрити файл сесії…
start-sample = Відкрити приклад сесії
start-drop = або перетягніть папку сюди
start-search = Пошук
start-none = Сесій не знайдено
start-looked-in = ctxscope шукав тут:
start-none-hint = Якщо ваш агент зберігає сесії в іншій папці, відкрийте її. Або роздивіться, як усе працює, на вигаданій сесії.
start-projects = Проєкти
start-filter = Фільтр проєктів
start-running = Зараз працюють
start-fill = заповнено на { $share }
start-compactions = Стиснення, варті уваги
start-compactions-about = Тут показано стиснення, після яких агент щось забув чи помилився, і ті, яких ще не перевірено за допомогою ШІ.
start-protection = Захистіть агента від забування
start-protection-about = ctxscope може після кожного стиснення нагадувати агентові ваші вказівки й незавершені завдання. Для цього треба змінити налаштування агента; спершу ви побачите, що зміниться.
start-protect = Увімкнути для { $agent }…
start-protect-title = Увімкнути захист для { $agent }
start-protected = Захист увімкнено для { $agents }.

project-sessions = Сесії
project-peak = до { $size } токенів
project-no-sessions = У цій папці не розпочинали жодної сесії
project-no-folder = Папку проєкту не знайдено
project-locate = Знайти папку…
project-locate-title = Де тепер цей проєкт?
project-locate-about = Його сесії відбувалися в папці { $path }, якої немає на цьому комп’ютері. Файли пам’яті буде прочитано з папки, яку ви вкажете.
project-no-requests = без відповідей
project-switch = Перейти до іншого проєкту
project-filter = Фільтр сесій
project-sort = Сортувати сесії
project-sort-newest = За датою
project-sort-largest = За розміром
project-sort-compacted = Найбільше стиснень
project-sort-title = За назвою
project-folder-missing = Папку проєкту не знайдено.
project-polling-tip = Ваша система не повідомляє про зміни в цій папці. Таке буває на мережевому диску або у WSL.
project-polling = Стежимо за файлами кожні 2 секунди
project-unreadable =
    Не вдалося прочитати { $n } { $n ->
        [one] файл
        [few] файли
       *[other] файлів
    }
project-at-start = { $size } токенів
project-expiring = скоро буде видалено: { $n }
project-deleted-in =
    агент видалить її через { $n } { $n ->
        [one] день
        [few] дні
       *[other] днів
    }

backup-make = Зберегти копію
backup-make-tip = Деякі агенти видаляють старі сесії. Резервна копія залишається й відкривається, як будь-яка інша сесія.
backup-about = Деякі агенти видаляють старі сесії. Резервна копія залишається й відкривається, як будь-яка інша сесія.
backup-expiring = Зберегти копії тих, що видаляться протягом тижня
backup-compacted = Зберегти копії сесій зі стисненнями
backup-behind-tip = Резервна копія наздоганяє свою сесію протягом двох хвилин. Якщо цього не сталося, оновіть її тут, щоб дізнатися чому.
backup-behind = Копія відстає
backup-only = Лишилася тільки копія
backup-made = Є копія
backup-title = Резервна копія цієї сесії
backup-earlier = Агент переписав файл цієї сесії, тому є також резервні копії попередніх версій:
backup-delete-warning = Якщо ви видалите резервну копію, а агент уже видалив свій файл, сесія зникне назавжди.
backup-updated = Резервна копія ціла й актуальна.
backup-update = Оновити копію
backup-delete = Видалити копію

overview-title = Огляд проєкту
overview-totals-tip = Якщо одна сесія продовжує іншу, їхню спільну частину враховано один раз.
overview-trends = Динаміка
overview-compare = Порівняти
overview-difference = Різниця
overview-date = Дата
overview-cost = Вартість
overview-startup = Токенів на початку
overview-peak = Максимум токенів
overview-continues = продовжує «{ $title }»
overview-with-loss = стиснення з втратами
overview-month = Останній місяць
overview-all-time = Увесь час
overview-working-time = Час роботи
overview-files = Файли, що займають найбільше місця в контексті
overview-commands = Команди, що займають найбільше місця в контексті
overview-none = Поки що немає.
overview-latest = За сесіями: остання { $latest }, максимум { $most }
overview-startup-grew = Обсяг того, що завантажується на початку, зріс із { $first } до { $latest } токенів, і ви платите за це в кожному запиті. Перегляньте файли пам’яті.
overview-lossy = Стиснень із втратами: { $n } з { $all }. Відкрийте «Правила» й додайте важливі правила до файлу пам’яті.
overview-startup-heavy = Уже на початку сесії в контексті { $size } токенів. Вимкніть у налаштуваннях агента сервіси й навички, які не потрібні цьому проєкту.
overview-heaviest =
    Довелося стискати { $n } з { $all } { $all ->
        [one] сесії
        [few] сесій
       *[other] сесій
    }. Найбільше місця пішло на { $name }: загалом { $size } токенів.
overview-compacted =
    Довелося стискати { $n } з { $all } { $all ->
        [one] сесії
        [few] сесій
       *[other] сесій
    }. Про втрати нічого не відомо.
overview-calm = Жодної сесії не довелося стискати.
overview-times =
    { $n } { $n ->
        [one] раз
        [few] рази
       *[other] разів
    }
overview-total-tokens = усього токенів
overview-no-loss = стиснення без відомих втрат
overview-worked = { $time } роботи
overview-priced = без підписки коштувало б { $cost }
overview-compare-about = Порівняйте, що займає місце у двох сесіях. Розміри вказано в токенах, а різниця — це друга сесія мінус перша.
overview-of = з { $all }
overview-tools-of = Інструменти сервісу «{ $name }»
overview-own-tools = Власні інструменти агента
overview-compare-hidden = Знак питання означає, що агент не записав цей розмір. Він входить до «Приховано від ctxscope».

search-title = Пошук у сесіях
search-behind = Дані для пошуку застаріли, тому деяких результатів може бракувати: { $cause }
search-field = Слова або "фраза" в лапках
search-where = Де
search-this-session = Ця сесія
search-speaker = Автор
search-anyone = Будь-який автор
search-user = Ваші повідомлення
search-agent = Відповіді агента
search-summaries = Підсумки
search-tools = Назви файлів і команди
search-indexing = Готуємо сесії до пошуку: { $done } з { $all }. Результатів може побільшати.
search-command = Команда
search-held = досі в контексті
search-nothing = Нічого не знайдено
search-hits =
    { $n } { $n ->
        [one] результат
        [few] результати
       *[other] результатів
    }
search-exact = точних збігів: { $n }
search-not-searched = Цей пошук не охоплює вмісту файлів, виводу команд і субагентів. Щоб шукати в них, відкрийте сесію або субагента й скористайтеся полем «Знайти» на вкладці «Розмова».
