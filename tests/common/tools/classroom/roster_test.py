import unittest

from basics import UsageError
from intake.roster import Matcher, read_roster
from intake.submissions import Submission
from support import Scratch


class Roster(Scratch):
    def read(self, content):
        return read_roster(self.folder("", {"roster.csv": content}) / "roster.csv")

    def test_files_as_people_save_them(self):
        for text in [
            "name,id\nAna Díaz,007\nBo Li,8\n",
            "\ufeffName;Student ID\r\nAna Díaz;007\r\nBo Li;8\r\n;\r\n",
            "ID\tFull name\r007\tAna Díaz\r8\tBo Li",
            'Week 2\n\n name , id ,\n Ana\xa0Díaz , "007",\n\nBo  Li,8,\n',
            "sep=;\nFirst name;Surname;ID number\nAna;Díaz;007\nBo;Li;8\n",
            "Student,ID,SIS User ID\n    Points Possible,,\nAna Díaz,4711,007\nBo Li,52,8\n"
            '"Student, Test",9,\n',
        ]:
            with self.subTest(text):
                found = [(each.name, each.id) for each in self.read(text)]
                self.assertEqual(found, [("Ana Díaz", "007"), ("Bo Li", "8")])

    def test_what_is_wrong_is_named(self):
        for content, cause in [
            ("name,id\nAna Díaz,1\n".encode("cp1252"), "CSV UTF-8"),
            ("name,id\nAna,1\n".encode("utf-16"), "CSV UTF-8"),
            ("Ana,1\n", "no line of headings"),
            ("name,id\n", "lists no student"),
            ("name,id\nAna,1\nBo,1\n", "line 3: the ID 1 is there twice"),
            ("name,id\nAna,\n", "line 2: Ana has no ID"),
            ("name,id\nDíaz, Ana,1\n", "line 2: there are more cells"),
            ("name,id\nAna,2.02601E+11\n", "rounded the ID"),
            ('id,name\n1,"Ana\n2,Bo\n', "quote"),
            ("name,id,id\nAna,1,2\n", "two columns"),
            ("x" * (9 << 20), "larger than 8 MiB"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(UsageError, cause):
                self.read(content)

    def test_matching(self):
        students = self.read(
            "Student,ID,SIS User ID,Email\n"
            '"Díaz Ruiz, Ana",11,s1001,ana@example.org\n'
            "Bo Li,12,s1002,\nBo Li,13,s1003,\nCy Young,14,s1004,\n"
            "Søren Łukasz,15,00100,\n"
        )
        for name, lms_id, ids in [
            ("diazruizana", "11", ["s1001"]),
            ("Ana Diaz Ruiz", "", ["s1001"]),
            ("ana", "", ["s1001"]),
            ("hw2_S1004_final", "", ["s1004"]),
            ("young-cy week 2", "", ["s1004"]),
            ("libo", "13", ["s1003"]),
            ("Bo Li", "", ["s1002", "s1003"]),
            ("Cy Young", "11", ["s1004"]),
            ("Soren Lukasz", "", ["00100"]),
            ("100", "", ["00100"]),
            ("diaz_ana_hw1", "", ["s1001"]),
            ("Di Stranger", "", []),
        ]:
            with self.subTest(name):
                found = Matcher(students).candidates(
                    Submission(name, "", lms_id, False, {}, {}, [])
                )
                self.assertEqual([each.id for each in found], ids)


unittest.main()
