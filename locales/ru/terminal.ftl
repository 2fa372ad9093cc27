cli-warnings =
    { $n } { $n ->
        [one] предупреждение
        [few] предупреждения
       *[other] предупреждений
    } при чтении файла
cli-status-last = последнее: { $conclusion }
cli-status-fill = { $share }% из { $size }
cli-yes-no = { $question } [д/Н]
cli-yes-words = y yes д да
cli-going-on-without = { $cause }; работа продолжается без этого
cli-no-current-folder = не удаётся определить текущую папку
cli-no-program = не удаётся определить, где находится эта программа
cli-no-project-folder = { $folder }: такой папки нет; работа продолжается без её файлов памяти
cli-damage = { $path }, строка { $line }: { $message }
cli-more-damage = Остальные повреждения покажет `ctxscope timeline`.
cli-request-is-id = { $name } — это идентификатор запроса { $n }; если нужен запрос с номером { $name }, укажите '#{ $name }'
cli-no-request = { $path }: запроса { $name } нет; укажите номер от 1 до { $n } или идентификатор из `ctxscope timeline --json`
cli-no-such-compaction = { $path }: такого сжатия нет; всего сжатий в этой сессии: { $n }
cli-paid = По ценам API (при оплате за токены) это стоило { $cost }.
cli-other-ways = Другие способы: --through, --print и --answer.
cli-spent-today = Вопросов сегодня: { $n } при лимите { $limit }, на { $cost }.
cli-send = Отправить?
cli-not-sent = ничего не отправлено; ответьте «да» или добавьте --yes
cli-waiting = Ждём ответа ИИ. Для отмены нажмите Ctrl+C.
cli-print-hint = Весь текст покажет --print.
cli-said-later = сказано позже: { $text }
cli-compaction = Сжатие { $n }: { $headline }
cli-handover-steps = Выполните `ctxscope handover`, введите в агенте { $command } и вставьте полученную записку.
cli-to-the-end = До конца
cli-stretch = с { $from } до { $to } токенов за { $time }
cli-about-cost = около { $cost }
cli-total-cost = По ценам API (при оплате за токены; { $month }): { $cost }
cli-request-size = Запрос { $n } из { $all }: { $size } токенов
cli-no-request-yet = Запросов ещё не было: пока около { $size } токенов
cli-shrunk = вероятно, частично очищено
cli-from-disk = по нынешней версии файла
cli-session-file-name = { $path }: так называются файлы сессий, а их ctxscope никогда не записывает
cli-markdown-only = { $path }: отдельное сжатие экспортируется в Markdown; укажите файл .md
cli-foreign-file = { $path }: этот файл — не отчёт ctxscope; чтобы заменить его, добавьте --force
cli-wrote = Записан файл { $path }
cli-html-to-terminal = укажите файл в --output или перенаправьте вывод HTML
cli-focus = вы просили сохранить: { $focus }
cli-reason = Объяснение ИИ: { $reason }
cli-run-by-agent = эту команду запускает ваш агент; чтобы это настроить, выполните `ctxscope hook install`
cli-brief-on = перед каждым сжатием спрашивать ИИ, что ещё в силе
cli-brief-limit =
    В день задаётся не больше { $n } { $n ->
        [one] вопроса
        [few] вопросов
       *[other] вопросов
    }.
cli-pause-on = после автоматического сжатия спрашивать перед действиями, которые трудно отменить
cli-status-line-stays = Ваша строка состояния останется; чтобы заменить её, добавьте --replace-statusline.
cli-change = Внести это изменение?
cli-not-changed = ничего не изменено; ответьте «да» или добавьте --yes
cli-nothing-to-put-back = возвращать нечего
cli-no-app = не удаётся запустить ctxscope-app; приложение должно лежать рядом с этой программой или в PATH
cli-no-page =
    Страницы { $n } нет. Всего { $all } { $all ->
        [one] результат
        [few] результата
       *[other] результатов
    }.
cli-results =
    Результаты с { $first } по { $last } из { $all }. Точная фраза есть в { $n } { $n ->
        [one] результате
        [few] результатах
       *[other] результатах
    }.
cli-next-page = Продолжение покажет --page { $n }.
cli-no-sessions = Сессии не найдены. ctxscope искал здесь:
cli-limits = помещается { $window } токенов ({ $source }), а сжатие начинается примерно с { $line } ({ $reason })
cli-no-limits = сколько помещается в контекст, неизвестно; это можно указать в приложении
cli-event = { $what }, строка { $line }: { $before } → { $after }
cli-on-disk = на диске
cli-section = { $share }% занимает раздел «{ $title }»
cli-no-memory = В папке { $folder } не загружается ни один файл памяти.
cli-no-guards = В этом проекте нет запретов.
cli-guard-target = укажите команду или файлы
cli-no-node = этот ctxscope собран без Node, поэтому в нём нет страницы для браузера. Установите один из готовых пакетов ctxscope либо установите Node 20.19 или новее и повторите сборку; scripts/start сам установит Node и соберёт программу
cli-port-taken = не удаётся открыть порт { $port }; выберите другой с помощью --port
cli-open-address = Откройте этот адрес в браузере:
cli-tunnel = Если браузер на другом компьютере, сначала выполните там:
cli-address-warning = Любой, кто знает этот адрес, может читать ваши сессии. Чтобы остановить сервер, нажмите Ctrl+C.
usage-unknown = Здесь нет команды или параметра «{ $word }».
usage-missing = Укажите значение для { $what }.
usage-bad-value = Значение «{ $word }» не подходит для { $what }.
usage-bad-compaction = Укажите номер, начиная с 1, или «last».
usage-conflict = { $what } нельзя использовать вместе с { $other }.
usage-choices = Возможные значения: { $all }.
usage-similar = Возможно, вы имели в виду { $word }?
usage-see-help = Чтобы узнать, как пользоваться командой, добавьте --help.
