cli-warnings =
    { $n } { $n ->
        [one] попередження
        [few] попередження
       *[other] попереджень
    } під час читання файлу
cli-status-last = останнє: { $conclusion }
cli-status-fill = { $share }% із { $size }
cli-yes-no = { $question } [т/Н]
cli-yes-words = y yes т так
cli-going-on-without = { $cause }; продовжуємо без цього
cli-no-current-folder = не вдається визначити поточну папку
cli-no-program = не вдається визначити, де лежить ця програма
cli-no-project-folder = { $folder }: такої папки немає; продовжуємо без її файлів пам’яті
cli-damage = { $path }, рядок { $line }: { $message }
cli-more-damage = Решту покаже `ctxscope timeline`.
cli-request-is-id = { $name } — це ідентифікатор запиту { $n }; якщо потрібен запит номер { $name }, укажіть '#{ $name }'
cli-no-request = { $path }: запиту { $name } немає; укажіть номер від 1 до { $n } або ідентифікатор із `ctxscope timeline --json`
cli-no-such-compaction = { $path }: такого стиснення немає; усього їх у цій сесії { $n }
cli-paid = За цінами API це коштувало { $cost }.
cli-other-ways = Інші способи: --through, --print і --answer.
cli-spent-today = Запитань сьогодні: { $n } (ліміт — { $limit }), на суму { $cost }.
cli-send = Надіслати?
cli-not-sent = нічого не надіслано; дайте відповідь «так» або додайте --yes
cli-waiting = Чекаємо на ШІ. Щоб скасувати, натисніть Ctrl+C.
cli-print-hint = --print покаже весь текст.
cli-said-later = сказано пізніше: { $text }
cli-compaction = Стиснення { $n }: { $headline }
cli-handover-steps = Виконайте `ctxscope handover`, введіть { $command } в агенті та вставте текст, який вивела перша команда.
cli-to-the-end = До кінця
cli-stretch = від { $from } до { $to } токенів за { $time }
cli-about-cost = приблизно { $cost }
cli-total-cost = За цінами API станом на { $month }: { $cost }
cli-request-size = Запит { $n } з { $all }: { $size } токенів
cli-no-request-yet = Запитів ще не було: поки що близько { $size } токенів
cli-shrunk = імовірно, частково очищено
cli-from-disk = за теперішнім вмістом файлу
cli-session-file-name = { $path }: так називаються файли сесій, а їх ctxscope ніколи не записує
cli-markdown-only = { $path }: окреме стиснення експортується у форматі Markdown; укажіть файл .md
cli-foreign-file = { $path }: цей файл не є звітом ctxscope; щоб замінити його, додайте --force
cli-wrote = Записано { $path }
cli-html-to-terminal = укажіть файл через --output або переспрямуйте вивід HTML
cli-focus = ви просили зберегти: { $focus }
cli-reason = Пояснення ШІ: { $reason }
cli-run-by-agent = цю команду запускає ваш агент; щоб це налаштувати, виконайте `ctxscope hook install`
cli-brief-on = перед кожним стисненням питати ШІ, що ще актуально
cli-brief-limit =
    Запитання надсилається щонайбільше { $n } { $n ->
        [one] раз
        [few] рази
       *[other] разів
    } на день.
cli-pause-on = після автоматичного стиснення питати перед кожною дією, яку важко скасувати
cli-status-line-stays = Ваш рядок стану залишається; щоб замінити його, додайте --replace-statusline.
cli-change = Внести цю зміну?
cli-not-changed = нічого не змінено; дайте відповідь «так» або додайте --yes
cli-nothing-to-put-back = немає чого повертати
cli-no-app = не вдається запустити ctxscope-app; він має бути поруч із цією програмою або в PATH
cli-no-page =
    Сторінки { $n } немає. Усього знайдено { $all } { $all ->
        [one] результат
        [few] результати
       *[other] результатів
    }.
cli-results =
    Результати { $first }–{ $last } із { $all }, серед них { $n } { $n ->
        [one] містить
        [few] містять
       *[other] містять
    } точну фразу.
cli-next-page = Щоб побачити наступні, додайте --page { $n }.
cli-no-sessions = Сесій не знайдено. ctxscope шукав тут:
cli-limits = уміщується { $window } токенів ({ $source }), а агент стискає контекст приблизно на позначці { $line } ({ $reason })
cli-no-limits = скільки вміщується, невідомо; це можна вказати в застосунку
cli-event = { $what }, рядок { $line }: { $before } → { $after }
cli-on-disk = на диску
cli-section = { $share }% припадає на розділ «{ $title }»
cli-no-memory = У папці { $folder } не завантажується жоден файл пам’яті.
cli-no-guards = У цьому проєкті немає заборон.
cli-guard-target = укажіть команду або файли
cli-no-node = цей ctxscope зібрано без Node, тому в ньому немає сторінки для браузера. Установіть один із його готових пакетів або встановіть Node 20.19 чи новішої версії та зберіть ctxscope заново; scripts/start і встановить Node, і збере програму
cli-port-taken = не вдається відкрити порт { $port }; виберіть інший через --port
cli-open-address = Відкрийте цю адресу в браузері:
cli-tunnel = Якщо браузер на іншому комп’ютері, спершу виконайте там:
cli-address-warning = Кожен, хто знає цю адресу, може читати ваші сесії. Щоб зупинити сервер, натисніть Ctrl+C.
usage-unknown = Тут немає команди чи параметра «{ $word }».
usage-missing = Вкажіть значення для { $what }.
usage-bad-value = Значення «{ $word }» не підходить для { $what }.
usage-bad-compaction = Вкажіть номер, починаючи з 1, або «last».
usage-conflict = { $what } не можна використовувати разом із { $other }.
usage-choices = Можливі значення: { $all }.
usage-similar = Можливо, ви мали на увазі { $word }?
usage-see-help = Щоб дізнатися, як користуватися командою, додайте --help.
